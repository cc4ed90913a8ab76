"""The Celery app for everything but training, and the schedule. It never imports torch."""

from functools import partial

from breathzone.jobs.kinds import Recompute
from breathzone.jobs.runner import Handlers, run_next
from breathzone.kit.wakeups import Queue, celery_app
from breathzone.minutes.recomputing import recompute
from breathzone.pipeline import fold_waiting
from breathzone.settings import settings
from breathzone_workers.runtime import serve_queue

# Sweeps find the work whose wake-up was lost.
SWEEP_S = {Queue.FOLD: 1, Queue.JOBS: 2, Queue.TRAINING: 2}

HANDLERS: Handlers = {Recompute: recompute}

app = celery_app(settings().redis_url)
app.conf.beat_schedule = {
    queue.task: {"task": queue.task, "schedule": period_s, "options": {"queue": queue.value, "expires": 5 * period_s}}
    for queue, period_s in SWEEP_S.items()
}

serve_queue(app, Queue.FOLD, fold_waiting)
serve_queue(app, Queue.JOBS, partial(run_next, queue=Queue.JOBS, handlers=HANDLERS))
