"""Load a list of people. A cell that is empty, or a column that is missing, changes nothing."""

import re
import unicodedata
from uuid import UUID

from sqlmodel import select

from breathzone.accounts.groups import service as groups
from breathzone.accounts.groups.schemas import GroupCreate
from breathzone.accounts.users import service as users
from breathzone.accounts.users.schemas import UserCreate
from breathzone.exposure.stretches.schemas import RowChange
from breathzone.intake.spreadsheets.directory import Directory, plain
from breathzone.intake.spreadsheets.loading import Loading
from breathzone.intake.spreadsheets.rows import Row
from breathzone.kit.errors import Invalid
from breathzone.store.rows import require_unused
from breathzone.store.tables.accounts import Group, User


async def load_people(loading: Loading) -> None:
    transaction = loading.transaction
    for row in loading.rows:
        _name_the_person(row)
    known = await Directory.of(transaction, User, loading.rows)
    group_ids = await _groups_by_name(loading)
    matches: list[tuple[Row, User | None, UserCreate]] = []
    for row in loading.rows:
        with loading.checking(row):
            user = known.match(row)
            wanted = _wanted(loading, row, user, group_ids)
            loading.require_first(row, user.id if user else plain(wanted.external_id or wanted.name))
            matches.append((row, user, wanted))
    groups_now = await groups.groups_of(transaction, [user.id for _, user, _ in matches if user])
    edits, joins = {}, []
    for row, user, wanted in matches:
        change: RowChange = "created"
        if user:
            if any(getattr(wanted, name) != getattr(user, name) for name in users.DETAILS):
                edits[user.id] = wanted
            joined = [(group_id, user.id) for group_id in wanted.group_ids if group_id not in groups_now[user.id]]
            joins += joined
            change = "updated" if joined or user.id in edits else "unchanged"
        shown = {"name": wanted.name, "id": wanted.external_id, "timezone": wanted.timezone}
        loading.note(row, change, **shown, group=row.cells.get("group"))
    await require_unused(transaction, User, [wanted.external_id for _, user, wanted in matches if not user])
    if loading.stores:
        await transaction.session.flush()
        await users.create(transaction, loading.caller, [wanted for _, user, wanted in matches if not user])
        await groups.add_members(transaction, joins)
        await users.set_details(transaction, edits)


def _name_the_person(row: Row) -> None:
    cells = row.cells
    if "id" in cells:
        cells["person_id"] = cells["id"]
    name, surname = cells.get("name") or cells.get("first_name", ""), cells.get("last_name", "")
    if name or surname:
        cells["person"] = name if plain(surname) in plain(name).split() else f"{name} {surname}".strip()


def _wanted(loading: Loading, row: Row, user: User | None, group_ids: dict[str, list[UUID]]) -> UserCreate:
    cells = row.cells
    if not cells.keys() & {"person", "person_id"}:
        raise Invalid("The name and the id are both missing.")
    # Our own id, as an export has it, finds the person and is not theirs to be known by.
    given_id = None if user and cells.get("id", "").lower() == str(user.id) else cells.get("id")
    name = cells.get("person") or (user.name if user else cells["id"])
    if user and (plain(name) in (plain(user.external_id or ""), str(user.id)) or _is_same_text(name, user.name)):
        name = user.name
    # A header in another letter case is the same attribute.
    stored = user.attributes if user else {}
    spellings = {plain(title): title for title in stored}
    wanted = UserCreate(
        name=name,
        external_id=(user and user.external_id) or given_id,
        timezone=cells.get("timezone") or (user.timezone if user else loading.options.timezone or "UTC"),
        attributes=stored | {spellings.get(plain(title), title): value for title, value in row.attributes.items()},
        group_ids=[_group(loading, each, group_ids) for each in re.split(" *; *", cells.get("group", "")) if each],
    )
    if not user:
        users.groups_for(loading.caller, wanted)
    return wanted


def _is_same_text(one: str, other: str) -> bool:
    return unicodedata.normalize("NFKC", one) == unicodedata.normalize("NFKC", other)


async def _groups_by_name(loading: Loading) -> dict[str, list[UUID]]:
    by_name: dict[str, list[UUID]] = {}
    for group in await loading.transaction.session.exec(
        select(Group).where(Group.tenant_id == loading.caller.tenant_id)
    ):
        by_name.setdefault(plain(group.name), []).append(group.id)
    return by_name


def _group(loading: Loading, name: str, group_ids: dict[str, list[UUID]]) -> UUID:
    if plain(name) not in group_ids:
        if not (loading.caller.has_role("manager") and loading.caller.scope.everyone):
            raise Invalid(f"There is no group {name!r}. A manager of the whole tenant can add it.")
        group_ids[plain(name)] = [groups.create(loading.transaction, GroupCreate(name=name)).id]
        loading.receipt.new_groups.append(name)
    if len(group_ids[plain(name)]) > 1:
        raise Invalid(f"Several groups are called {name!r}. Rename one of them.")
    return group_ids[plain(name)][0]
