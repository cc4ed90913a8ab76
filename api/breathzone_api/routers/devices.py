"""Sensors."""

from uuid import UUID

from breathzone.intake.devices import service
from breathzone.intake.devices.schemas import DeviceCreate, DeviceCreated, DeviceRead, DeviceUpdate
from breathzone.kit.schemas import Batch, Page
from breathzone.store.paging import page_of
from breathzone.store.tables.devices import Device
from breathzone_api.access import allow, guarded_router
from breathzone_api.dependencies import PagingQuery, TransactionDep

router = guarded_router("devices")


@router.post("/devices", status_code=201, openapi_extra=allow("field_worker"))
async def register_device(transaction: TransactionDep, wanted: DeviceCreate) -> DeviceCreated:
    return (await service.register(transaction, [wanted]))[0]


@router.post("/devices/bulk", status_code=201, openapi_extra=allow("field_worker"))
async def register_devices(transaction: TransactionDep, batch: Batch[DeviceCreate]) -> Page[DeviceCreated]:
    """Register up to 2,000 devices. The answer is in the same order, and shows each key this once."""
    return Page(items=await service.register(transaction, batch.items))


@router.get("/devices", openapi_extra=allow("viewer", scoped=True))
async def list_devices(transaction: TransactionDep, paging: PagingQuery) -> Page[DeviceRead]:
    devices, cursor = await page_of(transaction, Device, paging)
    return Page(items=await service.describe(transaction, devices), next=cursor)


@router.get("/devices/{device_id}", openapi_extra=allow("viewer", scoped=True))
async def get_device(transaction: TransactionDep, device_id: UUID) -> DeviceRead:
    return (await service.describe(transaction, [await transaction.get(Device, device_id)]))[0]


@router.patch("/devices/{device_id}", openapi_extra=allow("field_worker"))
async def update_device(transaction: TransactionDep, device_id: UUID, change: DeviceUpdate) -> DeviceRead:
    return (await service.describe(transaction, [await service.update(transaction, device_id, change)]))[0]
