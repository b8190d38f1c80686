"""Values that Parquet has and JSON lacks, such as dates and decimals: as text, and back again."""

import base64
import datetime
import re
from decimal import Decimal
from typing import Any

import pyarrow as pa

_NANOSECONDS = {"s": 10**9, "ms": 10**6, "us": 10**3, "ns": 1}
_CLOCK = re.compile(r"(?:(-?\d+) days?, )?(\d+):(\d\d):(\d\d)(?:\.(\d{1,9}))?")
_SECONDS = re.compile(r"(\d:\d\d:\d\d)(\.\d+)?")


def is_foreign(type: Any) -> bool:
    """Say whether a type, or any inside it, has values that JSON lacks."""
    if pa.types.is_dictionary(type):
        return is_foreign(type.value_type)
    if pa.types.is_nested(type):
        inner = (type.field(index).type for index in range(type.num_fields))
        return pa.types.is_map(type) or any(map(is_foreign, inner))
    return bool(pa.types.is_temporal(type) or pa.types.is_decimal(type) or _is_binary(type))


def _is_binary(type: Any) -> bool:
    return "binary" in str(type)


def spelled(scalar: Any) -> Any:
    """Return a cell as JSON values."""
    if not scalar.is_valid:
        return None
    if pa.types.is_dictionary(scalar.type):
        return spelled(scalar.value)
    if pa.types.is_struct(scalar.type):
        return {name: spelled(value) for name, value in scalar.items()}
    if pa.types.is_map(scalar.type):
        return [list(map(spelled, pair.values())) for pair in scalar.values]
    if pa.types.is_nested(scalar.type):
        return list(map(spelled, scalar.values))
    if getattr(scalar.type, "unit", None) == "ns":
        return _with_nanoseconds(scalar)
    value = scalar.as_py()
    return value if isinstance(value, str | int | float) else as_text(value)


def as_text(value: Any) -> str:
    if isinstance(value, bytes):
        return base64.b64encode(value).decode()
    return str(value.isoformat() if hasattr(value, "isoformat") else value)


def _with_nanoseconds(scalar: Any) -> str:
    """Python's times stop at microseconds, so the last three digits are added to their text."""
    microseconds, rest = divmod(scalar.value, 1000)
    if pa.types.is_timestamp(scalar.type):
        coarser = pa.timestamp("us", scalar.type.tz)
    else:
        coarser = pa.time64("us") if pa.types.is_time(scalar.type) else pa.duration("us")
    text = as_text(pa.scalar(microseconds, coarser).as_py())
    if not rest:
        return text
    return _SECONDS.sub(lambda match: f"{match[1]}{match[2] or '.000000'}{rest:03}", text, count=1)


def as_column(values: list[Any], type: Any) -> Any:
    """Undo `spelled` for a column. Return None if the values are not of that type."""
    try:
        return pa.array([_parsed(value, type) for value in values], type)
    except (pa.ArrowException, ArithmeticError, AttributeError, TypeError, ValueError):
        return None


def _parsed(value: Any, type: Any) -> Any:
    if value is None or not is_foreign(type):
        return value
    if pa.types.is_dictionary(type):
        return _parsed(value, type.value_type)
    if pa.types.is_struct(type):
        return {
            name: _parsed(item, type.field(type.get_field_index(name)).type)
            for name, item in value.items()
        }
    if pa.types.is_map(type):
        return [(_parsed(k, type.key_type), _parsed(v, type.item_type)) for k, v in value]
    if pa.types.is_nested(type):
        return [_parsed(item, type.value_type) for item in value]
    if pa.types.is_timestamp(type):
        return pa.scalar(value, pa.string()).cast(type).value
    if pa.types.is_date(type):
        return datetime.date.fromisoformat(value)
    if pa.types.is_temporal(type):
        return _nanoseconds(value) // _NANOSECONDS[type.unit]
    return base64.b64decode(value, validate=True) if _is_binary(type) else Decimal(value)


def _nanoseconds(clock: str) -> int:
    """Read a time of day or a duration."""
    if not (match := _CLOCK.fullmatch(clock)):
        raise ValueError(clock)
    days, hours, minutes, seconds = (int(part or 0) for part in match.groups()[:4])
    whole = ((days * 24 + hours) * 60 + minutes) * 60 + seconds
    return whole * _NANOSECONDS["s"] + int((match[5] or "").ljust(9, "0"))


def describe(schema: Any) -> str:
    """Return the columns that have such values, as a text that `described` reads."""
    fields = [(field.name, field.type) for field in schema if is_foreign(field.type)]
    return base64.b64encode(pa.schema(fields).serialize()).decode() if fields else ""


def described(description: str) -> dict[str, Any]:
    schema = pa.ipc.read_schema(pa.py_buffer(base64.b64decode(description)))
    return {field.name: field.type for field in schema}
