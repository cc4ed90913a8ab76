"""The Celery app for everything but training, and the schedule. It never imports torch."""

from functools import partial

from breathzone.alerts import sweep
from breathzone.alerts.delivery.sender import start_sender
from breathzone.custody import housekeeping
from breathzone.intake.fold.pipeline import fold_waiting
from breathzone.kit.settings import settings
from breathzone.kit.wakeups import SWEEP_S, Queue, celery_app
from breathzone.store.jobs.runner import run_next
from breathzone_workers.handlers import HANDLERS
from breathzone_workers.runtime import Work, carry_on_alone, schedule, serve_duty, serve_queue

# Periodic work, and the seconds between its runs. Each finds in PostgreSQL what is due: a run may be lost or doubled.
DUTIES: dict[str, tuple[Work, float]] = {
    housekeeping.TASK: (housekeeping.keep_house, housekeeping.PERIOD_S),
    "alerts.sweep": (sweep.sweep, sweep.PERIOD_S),
}

app = celery_app(settings().redis_url)

serve_queue(app, Queue.FOLD, fold_waiting)
serve_queue(app, Queue.DELIVERY, start_sender)
serve_queue(app, Queue.JOBS, partial(run_next, queue=Queue.JOBS, handlers=HANDLERS))
for queue, sweep_s in SWEEP_S.items():
    schedule(app, queue.task, queue.value, sweep_s)
for name, (duty, period_s) in DUTIES.items():
    serve_duty(app, name, duty, period_s)
carry_on_alone(app)
