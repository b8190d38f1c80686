"""`turns` and `passages` in a record.

Users had fields of these names before we did. Theirs stay where they are, and ours then take a
prefix. A reader knows ours by their exact shape, and anything else passes through as the user's.
"""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from retoma._document import Passage, Turn

PREFIX = "retoma_"

_TURN_FIELDS = {"start", "end", "speaker", "addressee"}
_PLACE_TYPES = {"page": int, "heading": str, "start_time": int | float, "end_time": int | float}


def free_name(name: str, taken: Mapping[str, Any]) -> str:
    """Return the name under which to write a field of ours, beside the user's fields."""
    while name in taken:
        name = PREFIX + name
    return name


def _last_name(name: str, record: Mapping[str, Any]) -> str:
    """Return the one field that `free_name` may have chosen."""
    while PREFIX + name in record:
        name = PREFIX + name
    return name


def take_turns(record: dict[str, Any], text: str, resolved: bool) -> tuple[Turn, ...]:
    """Remove our turns from a record, and return them. Only resolving writes an empty list."""
    name = _last_name("turns", record)
    items, chains = record.get(name), record.get("chains")
    if not isinstance(chains, list) or not _are_stretches(items, text) or not (items or resolved):
        return ()
    ids = [chain.get("id") for chain in chains if isinstance(chain, dict)]
    known = {id for id in ids if type(id) is int}
    if not all(_is_turn(item, known) for item in record[name]):
        return ()
    return tuple(Turn(**item) for item in record.pop(name))


def _is_turn(item: dict[str, Any], chain_ids: set[int]) -> bool:
    if item.keys() != _TURN_FIELDS:
        return False
    people = (item["speaker"], item["addressee"])
    return all(id is None or (type(id) is int and id in chain_ids) for id in people)


def take_passages(record: dict[str, Any], text: str) -> tuple[Passage, ...]:
    """Remove our passages from a record, and return them."""
    name = _last_name("passages", record)
    items = record.get(name)
    if not items or not _are_stretches(items, text) or not all(map(_is_passage, items)):
        return ()
    if any(before["end"] > after["start"] for before, after in pairwise(items)):
        return ()
    return tuple(Passage(**item) for item in record.pop(name))


def _is_passage(item: dict[str, Any]) -> bool:
    names = item.keys() - {"start", "end"}
    if not names or not names <= _PLACE_TYPES.keys():
        return False
    return all(item[name] is None or isinstance(item[name], _PLACE_TYPES[name]) for name in names)


def _are_stretches(items: Any, text: str) -> bool:
    return isinstance(items, list) and all(
        isinstance(item, dict)
        and type(item.get("start")) is int
        and type(item.get("end")) is int
        and 0 <= item["start"] <= item["end"] <= len(text)
        for item in items
    )
