"""Metrics for Prometheus."""

import os
from collections.abc import Iterator
from dataclasses import dataclass

from fastapi import Response
from fastapi.responses import PlainTextResponse
from prometheus_client import REGISTRY, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.multiprocess import MultiProcessCollector

from breathzone.overviews.monitoring import waiting_work
from breathzone_api.access import allow, guarded_router
from breathzone_api.dependencies import ContextDep

router = guarded_router("health")


@dataclass(frozen=True)
class _Scrape:
    gauges: list[GaugeMetricFamily]

    def collect(self) -> Iterator[Metric]:
        # `--workers` names a folder, in which every process of this replica keeps its counters.
        counters = MultiProcessCollector(None) if "PROMETHEUS_MULTIPROC_DIR" in os.environ else REGISTRY  # type: ignore[no-untyped-call]
        yield from counters.collect()
        yield from self.gauges


@router.get("/metrics", response_class=PlainTextResponse, openapi_extra=allow("admin"))
async def get_metrics(context: ContextDep) -> Response:
    """In Prometheus's text format. Counters are this replica's, and gauges are the whole service's."""
    parts = (await context.readiness.submit(None, None)).parts
    is_up = GaugeMetricFamily("breathzone_part_up", "1 if the part answers.", labels=["part"])
    for part, answers in parts.items():
        is_up.add_metric([part], answers)
    gauges = [is_up]
    if parts["database"]:
        async with context.backends.database.across_tenants() as connection:
            gauges += await waiting_work(connection)
    return Response(generate_latest(_Scrape(gauges)), media_type="text/plain; version=0.0.4")
