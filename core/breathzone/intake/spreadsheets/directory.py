"""Find the person or the device that a row names, among those that the caller reaches."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from typing import Generic, Self, TypeVar

from sqlalchemy import ARRAY, Uuid, any_, literal
from sqlmodel import select

from breathzone.intake.spreadsheets.rows import Row
from breathzone.kit.errors import Invalid
from breathzone.store.database import Transaction
from breathzone.store.tables.accounts import User
from breathzone.store.tables.devices import Device

Named = TypeVar("Named", User, Device)

# The field with the id, and the field with the name.
_FIELDS = {User: ("person_id", "person"), Device: ("serial", "device")}


class Directory(Generic[Named]):
    """Letter case and spacing do not matter."""

    def __init__(self, table: type[Named], known: Sequence[Named]) -> None:
        self._fields = _FIELDS[table]
        self.ids = [each.id for each in known]
        self._by_id: dict[str, list[Named]] = defaultdict(list)
        self._by_name: dict[str, list[Named]] = defaultdict(list)
        for each in known:
            self._by_name[plain(each.name)].append(each)
            for known_id in {str(each.id), plain(each.external_id or "")} - {""}:
                self._by_id[known_id].append(each)

    @classmethod
    async def of(cls, transaction: Transaction, table: type[Named], rows: Sequence[Row]) -> Self:
        """Only those whom the file may mean are loaded whole."""
        texts = {plain(row.cells[field]) for row in rows for field in _FIELDS[table] if field in row.cells}
        names = f"SELECT id, name, coalesce(external_id, '') FROM {table.__tablename__} WHERE tenant_id = $1"
        everyone = await transaction.connection.fetch(names, transaction.tenant_id) if texts else []
        ids = [each[0] for each in everyone if not texts.isdisjoint((str(each[0]), plain(each[1]), plain(each[2])))]
        wanted = table.tenant_id == transaction.tenant_id, table.id == any_(literal(ids, ARRAY(Uuid)))
        return cls(table, list(await transaction.session.exec(select(table).where(*wanted))))

    def is_named_in(self, row: Row) -> bool:
        return any(field in row.cells for field in self._fields)

    def find(self, row: Row) -> Named:
        """Either column may hold an id or a name, since a header such as "Participant" does not say which."""
        noun = self._fields[1]
        text = next((row.cells[field] for field in self._fields if field in row.cells), None)
        if text is None:
            raise Invalid(f"The {noun} is missing.")
        if not (found := self._by_id.get(plain(text)) or self._by_name.get(plain(text))):
            raise Invalid(f"No {noun} has the id or the name {text!r}.")
        named = self._by_name.get(plain(row.cells.get(noun, "")), found)
        if all(each.id != other.id for each in found for other in named):
            raise Invalid(f"The id {text!r} is that of {found[0].name}, not of {row.cells[noun]}.")
        return self._only(found, text)

    def match(self, row: Row) -> Named | None:
        """Return the one that a row of their own list describes. A namesake with another id is someone else."""
        given_id, name = (row.cells.get(field) for field in self._fields)
        if given_id and (found := self._by_id.get(plain(given_id))):
            return self._only(found, given_id)
        text = name or given_id or ""
        found = [each for each in self._by_name.get(plain(text), []) if not (given_id and each.external_id)]
        if not given_id:
            found = self._by_id.get(plain(text)) or found
        return self._only(found, text) if found else None

    def _only(self, found: list[Named], text: str) -> Named:
        if len(found) > 1:
            raise Invalid(f"{text!r} could be any of {len(found)}. Give the {self._fields[1]}'s id.")
        return found[0]


def plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())
