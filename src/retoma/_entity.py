"""An entity that the user knows of, and the loose forms in which people write one down."""

import hashlib
import json
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Integral
from typing import Any

from retoma._errors import RetomaError
from retoma._languages.letters import fold

FIELDS = {
    "name": ("name", "nome", "label"),
    "aliases": ("aliases", "alias", "names", "nomes", "outros nomes", "apelidos", "alcunhas"),
    "gender": ("gender", "gênero", "género", "genero", "sex", "sexo"),
    "type": ("type", "tipo"),
    "id": ("id",),
}
"""What a key or a column may be called, the preferred first."""

_SPELLINGS_OF_GENDER = {
    "Masc": "m masc masculine masculino masculina male man homem hombre h he ele",
    "Fem": "f fem feminine feminino feminina femenino female woman mulher mujer she ela",
    None: "- ? n/a na n x none null neut neuter neutral neutro other outro unknown desconhecido"
    " indefinido nb nonbinary naobinario naobinaria naoinformado",
}
_GENDERS = {word: gender for gender, all in _SPELLINGS_OF_GENDER.items() for word in all.split()}
_BETWEEN_ALIASES = re.compile(r"[|;\r\n]")


@dataclass(frozen=True, slots=True)
class Entity:
    """A person or a thing that texts may mention: a character, a party to a case, a company."""

    name: str
    """What its chain is called, and what a rewrite calls it."""
    aliases: Sequence[str] = ()
    """Its other names, and descriptions such as `o réu`. They are kept as a tuple."""
    gender: str | None = None
    """`Masc` or `Fem`. It may be given as people write it: `m`, `feminino`, `female`."""
    type: str | None = None
    """Becomes the type of its chain."""
    id: str | int | None = None
    """Your own id, which its chain carries as `entity`."""

    def __post_init__(self) -> None:
        name = _text("name", self.name)
        if not name or not any(map(str.isalnum, name)):
            raise RetomaError(f"an entity's name needs a letter or a digit; got {self.name!r}")
        aliases = (_text("alias", alias) for alias in _listed(self.aliases))
        tidy = {
            "name": name,
            "aliases": tuple(dict.fromkeys(filter(None, aliases))),
            "gender": _gender(_text("gender", self.gender)),
            "type": _text("type", self.type),
            "id": _id(self.id),
        }
        for field, value in tidy.items():
            object.__setattr__(self, field, value)


def _text(field: str, value: object) -> str | None:
    if not isinstance(value, str | None):
        raise TypeError(f"an entity's {field} must be a str, not {type(value).__name__}")
    return " ".join((value or "").split()) or None


def _listed(aliases: object) -> Iterable[object]:
    if isinstance(aliases, str | None):
        return _BETWEEN_ALIASES.split(aliases or "")
    if isinstance(aliases, Mapping) or not isinstance(aliases, Iterable):
        raise TypeError(f"an entity's aliases must be a list, not {type(aliases).__name__}")
    return sorted(aliases) if isinstance(aliases, set | frozenset) else aliases


def _gender(written: str | None) -> str | None:
    if written is None:
        return None
    word = re.sub(r"[ .]|(?<=\w)-", "", fold(written))
    if word and word not in _GENDERS:
        raise RetomaError(f"unknown gender {written!r}; write Masc or Fem, or leave it out")
    return _GENDERS.get(word)


def _id(value: object) -> str | int | None:
    if isinstance(value, str | None):
        return value or None
    # A column of numbers with a gap in it comes from pandas as floats.
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, Integral) and not isinstance(value, bool):
        return int(value)
    raise TypeError(f"an entity's id must be a str or an int, not {type(value).__name__}")


def fields_of(record: Mapping[Any, Any]) -> dict[str, Any]:
    """Return what a record says under any of the names of `FIELDS`."""
    given = {str(key).strip().casefold(): value for key, value in record.items()}
    found = {}
    for field, keys in FIELDS.items():
        for value in (given[key] for key in keys if key in given):
            if not _is_blank(value):
                found[field] = value
                break
    return found


def _is_blank(value: object) -> bool:
    if isinstance(value, str):
        return not value.strip()
    return value is None or (isinstance(value, float) and math.isnan(value))


def as_entity(item: object) -> Entity:
    if isinstance(item, Entity):
        return item
    if isinstance(item, str):
        return Entity(item)
    if not isinstance(item, Mapping):
        raise TypeError(f"an entity is an Entity, a mapping or a str, not {type(item).__name__}")
    fields = fields_of(item)
    if "name" not in fields:
        raise RetomaError("an entity has no 'name'")
    return Entity(**fields)


class KnownEntities(Sequence[Entity]):
    """Entities, each once. It is cheap to hash, so that what is built from it can be cached."""

    def __init__(self, entities: Iterable[Entity] = ()) -> None:
        """Entries with one id are one entity. So are those with no id, one name and one gender."""
        merged: dict[object, Entity] = {}
        for entity in entities:
            key: object = (entity.name,) if entity.id is None else entity.id
            if entity.id is None and key in merged and _differ_in_gender(merged[key], entity):
                key = entity.name, entity.gender
            merged[key] = _as_one(merged[key], entity) if key in merged else entity
        self._entities = tuple(merged.values())

    def __getitem__(self, index: Any) -> Any:
        return self._entities[index]

    def __iter__(self) -> Iterator[Entity]:
        return iter(self._entities)

    def __len__(self) -> int:
        return len(self._entities)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, KnownEntities) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    @cached_property
    def digest(self) -> str:
        rows = [(e.name, e.aliases, e.gender, e.type, e.id) for e in self._entities]
        return hashlib.sha256(json.dumps(rows).encode()).hexdigest()


def _differ_in_gender(one: Entity, other: Entity) -> bool:
    return {one.gender, other.gender} == {"Masc", "Fem"}


def _as_one(first: Entity, later: Entity) -> Entity:
    names = (*first.aliases, later.name, *later.aliases)
    return replace(
        first,
        aliases=[name for name in names if name != first.name],
        gender=first.gender or later.gender,
        type=first.type or later.type,
    )
