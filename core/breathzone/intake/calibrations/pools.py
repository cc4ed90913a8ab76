"""Fit every sensor of a pool to one reference, and measure how well they agree with each other."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from functools import reduce
from typing import Literal
from uuid import UUID

import numpy as np
from pydantic import Base64Bytes, Field
from sqlmodel import col, select

from breathzone.intake.calibrations.colocation import (
    Fit,
    FitOptions,
    Reference,
    apply_if_sound,
    excluded_minutes,
    fit_pairs,
    stored_pairs,
    without_gaps,
)
from breathzone.intake.calibrations.evidence import Spread, deviation_of
from breathzone.intake.calibrations.fitting import Pairs
from breathzone.intake.calibrations.pool_files import HEADER_WORDS, locate
from breathzone.intake.imports.isolation import read_readings, read_table
from breathzone.intake.imports.options import DateOrder, DecimalMark, ImportOptions
from breathzone.intake.imports.parsed import ParsedFile
from breathzone.kit.errors import Invalid, NotFound, Problem, TooLarge
from breathzone.kit.schemas import Output, Text
from breathzone.record.readings.blocks import Readings
from breathzone.record.readings.erased import Span
from breathzone.record.readings.spikes import spikes_among
from breathzone.store.database import Transaction
from breathzone.store.tables.devices import Device

MAX_POOL = 100
MAX_REQUEST_BYTES = 32 * 2**20

Begin = Callable[[], AbstractAsyncContextManager[Transaction]]


class PoolRequest(FitOptions):
    """The files are in base64, as they were saved. Their readings are used for the fits and not stored."""

    reference_file: Base64Bytes
    sensors_file: Base64Bytes | None = Field(None, description="Without it, the devices' stored readings are used.")
    device_ids: list[UUID] | None = Field(
        None, min_length=1, max_length=MAX_POOL, description="By default, the file's."
    )
    timezone: Text | None = Field(None, description="The zone of times that carry none.")
    reference_timezone: Text | None = Field(None, description="By default `timezone`. Many monitors keep winter time.")
    reference_column: Text | None = Field(None, description="The reference's PM2.5 column, if it has several.")
    time_is: Literal["start", "end"] | None = Field(
        None, description="The reference's. By default, as its header says."
    )
    date_order: DateOrder | None = None
    decimal: DecimalMark | None = None


class PoolMember(Output):
    device_id: UUID
    name: str
    fit: Fit | None = None
    problem: str | None = Field(None, description="Why there is no fit.")


class PoolFit(Output):
    items: list[PoolMember]
    unmatched: list[str] = Field(description="The file's columns or sources that name no device.")
    spread: Spread | None = Field(description="Null unless two sensors were fitted and cover the same periods.")


async def fit_pool(begin: Begin, wanted: PoolRequest) -> PoolFit:
    """No transaction is open while a file is read."""
    if wanted.sensors_file == b"":
        raise Invalid("sensors_file is empty. To fit stored readings, leave it out and give device_ids.")
    if wanted.sensors_file is None and not wanted.device_ids:
        raise Invalid("Give sensors_file, or the device_ids of devices whose readings are stored.")
    reference = await _read_reference(wanted)
    async with begin() as transaction:
        devices = await _devices(transaction, wanted.device_ids)
        excluded = await excluded_minutes(transaction, devices)
        stored = [] if wanted.sensors_file else devices
        paired = [(device, await stored_pairs(transaction, device, reference)) for device in stored]
    unmatched: list[str] = []
    if wanted.sensors_file:
        paired, unmatched = await _pairs_in_file(wanted.sensors_file, devices, excluded, reference, wanted)
    items = [await asyncio.to_thread(_fit_member, device, pairs, reference) for device, pairs in paired]
    spread = _spread([(pairs, item.fit) for (_, pairs), item in zip(paired, items, strict=True) if item.fit])
    async with begin() as transaction:
        # In the order of their ids, so that two pools never wait for each other's devices.
        for item in sorted(items, key=lambda item: item.device_id):
            if item.fit:
                item.fit.evidence.spread = spread
                await apply_if_sound(transaction, item.device_id, item.fit, wanted)
    return PoolFit(items=items, unmatched=unmatched[:MAX_POOL], spread=spread)


async def _devices(transaction: Transaction, device_ids: list[UUID] | None) -> list[Device]:
    """In the order asked for, or else by name."""
    chosen = [col(Device.id).in_(device_ids)] if device_ids else []
    query = (
        select(Device).where(Device.tenant_id == transaction.tenant_id, *chosen).order_by(Device.name, col(Device.id))
    )
    devices = {device.id: device for device in await transaction.session.exec(query)}
    if device_ids and len(devices) < len(set(device_ids)):
        raise NotFound("device")
    return [devices[device_id] for device_id in dict.fromkeys(device_ids or devices)]


async def _read_reference(wanted: PoolRequest) -> Reference:
    options = {"timezone": wanted.reference_timezone or wanted.timezone, "pm25_column": wanted.reference_column}
    parsed = await _read("reference_file", wanted.reference_file, wanted, time_is=wanted.time_is, **options)
    return Reference.of(parsed.time_ms, parsed.pm25.astype(np.float64), wanted.interval_s, "start")


async def _pairs_in_file(
    data: bytes, devices: list[Device], excluded: dict[UUID, list[Span]], reference: Reference, wanted: PoolRequest
) -> tuple[list[tuple[Device, Pairs]], list[str]]:
    table = await read_table(data, HEADER_WORDS + [device.name for device in devices])
    located = await asyncio.to_thread(locate, table, devices)
    if len(located.options) > MAX_POOL:
        raise TooLarge(f"A pool may have {MAX_POOL} devices. Choose some with device_ids.")
    paired = []
    for device, options in located.options:
        parsed = await _read("sensors_file", data, wanted, timezone=wanted.timezone, **options)
        values, matcher = np.stack([parsed.pm25, parsed.rh, parsed.temperature], axis=1), reference.matcher(device)
        readings = Readings(parsed.time_ms, values, parsed.intervals_s, None)
        await asyncio.to_thread(matcher.add, without_gaps(readings, spikes_among(readings), excluded[device.id]))
        paired.append((device, matcher.finish(reference.values)))
    return paired, located.unmatched


async def _read(field: str, data: bytes, wanted: PoolRequest, **options: str | None) -> ParsedFile:
    """Say in a refusal which file it is about, and which of this request's fields would settle it."""
    try:
        both = wanted.model_dump(include={"date_order", "decimal"}) | options
        return await read_readings(data, ImportOptions.model_validate(both))
    except Problem as problem:
        renamed = {"timezone": "reference_timezone", "pm25_column": "reference_column"}
        if field == "reference_file" and (old := str(problem.members.get("parameter"))) in renamed:
            problem.members["parameter"] = renamed[old]
            problem.detail = problem.detail.replace(f"et {old}", f"et {renamed[old]}")
        problem.detail = f"{field}: {problem.detail}"
        raise


def _fit_member(device: Device, pairs: Pairs, reference: Reference) -> PoolMember:
    try:
        return PoolMember(device_id=device.id, name=device.name, fit=fit_pairs(pairs, reference), problem=None)
    except Invalid as problem:
        return PoolMember(device_id=device.id, name=device.name, fit=None, problem=problem.detail)


def _spread(fitted: list[tuple[Pairs, Fit]]) -> Spread | None:
    if len(fitted) < 2 or not len(common := reduce(np.intersect1d, [pairs.starts_ms for pairs, _ in fitted])):
        return None
    shared = [(pairs.take(np.isin(pairs.starts_ms, common)), fit.calibration) for pairs, fit in fitted]
    return Spread(
        sensors=len(fitted),
        pairs=len(common),
        raw=deviation_of(np.array([pairs.raw for pairs, _ in shared])),
        fit=deviation_of(np.array([line.correct(pairs) for pairs, line in shared])),
    )
