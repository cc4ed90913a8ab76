"""Where a batch of wearers stand with their alerts."""

from breathzone.alerts.standing import Standing

AlertStates = Standing
