"""The Celery app that trains models, on a queue of its own."""

from functools import partial

from breathzone.kit.settings import settings
from breathzone.kit.wakeups import Queue, celery_app
from breathzone.store.jobs.kinds import RetrainShared, TuneTenant, TuneUser
from breathzone.store.jobs.runner import Handlers, run_next
from breathzone_workers.runtime import serve_queue
from breathzone_workers.tuning import retrain_shared, tune_tenant, tune_user

HANDLERS: Handlers = {TuneUser: tune_user, TuneTenant: tune_tenant, RetrainShared: retrain_shared}

app = celery_app(settings().redis_url)

serve_queue(app, Queue.TRAINING, partial(run_next, queue=Queue.TRAINING, handlers=HANDLERS))
