"""The Celery app for everything but training, and the schedule. It never imports torch."""

from functools import partial

from breathzone.alerts import sweep
from breathzone.alerts.delivery.sender import start_sender
from breathzone.custody import housekeeping
from breathzone.intake.fold.pipeline import fold_waiting
from breathzone.kit.settings import settings
from breathzone.kit.wakeups import Queue, celery_app
from breathzone.store.jobs.runner import run_next
from breathzone_workers.handlers import HANDLERS
from breathzone_workers.runtime import run, serve_queue

# Sweeps find the work whose wake-up was lost.
SWEEP_S = {Queue.FOLD: 1, Queue.DELIVERY: 2, Queue.JOBS: 2, Queue.TRAINING: 2}

app = celery_app(settings().redis_url)
app.conf.beat_schedule = {
    queue.task: {"task": queue.task, "schedule": period_s, "options": {"queue": queue.value, "expires": 5 * period_s}}
    for queue, period_s in SWEEP_S.items()
}
app.conf.beat_schedule |= {
    task: {"task": task, "schedule": period_s, "options": {"queue": Queue.JOBS.value, "expires": period_s}}
    for task, period_s in {housekeeping.TASK: housekeeping.PERIOD_S, sweep.TASK: sweep.PERIOD_S}.items()
}

serve_queue(app, Queue.FOLD, fold_waiting)
serve_queue(app, Queue.DELIVERY, start_sender)
serve_queue(app, Queue.JOBS, partial(run_next, queue=Queue.JOBS, handlers=HANDLERS))


@app.task(name=housekeeping.TASK, shared=False)
def keep_house() -> None:
    run(housekeeping.keep_house)


@app.task(name=sweep.TASK, shared=False)
def sweep_alerts() -> None:
    run(sweep.sweep)
