"""Turns whatever a function returned into text for waterjug's reader."""

# ruff: noqa: ANN401

from __future__ import annotations

import dataclasses
import enum
from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import Any

# The reader skips these labels in printed text. In a record they are most likely the plan's length.
LENGTH_FIELDS = {"n", "num", "size", "depth"}
STATISTIC_FIELDS = ("expanded", "generated", "stored", "max_frontier", "elapsed_ns")


def find_statistics(value: object) -> dict[str, int]:
    """The counters and the time that a dict reports, under the keys of the JSON protocol."""
    if not isinstance(value, Mapping):
        return {}
    numbers = {name: value[name] for name in STATISTIC_FIELDS if name in value}
    return {name: int(item) for name, item in numbers.items() if isinstance(item, Integral) and 0 <= int(item) < 2**64}


def format_value(value: object, tuple_names: list[str]) -> str:
    """The value, with each field of a tuple, dict or object on a line of its own.

    `tuple_names` has a name for each part of a tuple, which is empty if none is known.
    """
    fields = list(get_fields(value).items())
    if isinstance(value, tuple) and not fields:
        fields = list(zip(tuple_names, value))
    if fields:
        return "\n".join(format_record(fields))
    whole = normalize(value)
    if isinstance(whole, list) and whole and all(isinstance(item, str) for item in whole):
        return "\n".join(whole)
    return str(whole)


def format_record(fields: list[tuple[str, object]]) -> list[str]:
    # A set has no order, so it can only be the states that were visited.
    fields = [("visited" if isinstance(item, (set, frozenset)) else name, normalize(item)) for name, item in fields]
    has_steps = any(isinstance(item, (list, tuple)) and item for name, item in fields if not name)
    lines = []
    has_number = False
    for name, item in fields:
        if name in LENGTH_FIELDS and type(item) is int:
            lines.append(str(item))
        elif name:
            lines.append(f"{name}: {item}")
        elif item is None:
            lines.append("" if has_steps else "path: None")
        elif type(item) is not int or has_steps:
            lines.append(str(item))
        elif not has_number:
            # With no plan to hold them to, only the first bare number is the answer.
            lines.append(str(item))
            has_number = True
    return lines


def get_fields(value: object) -> dict[str, object]:
    """The named parts of a dict, a named tuple or an object. Anything else has none."""
    if isinstance(value, Mapping):
        return {str(key): item for key, item in value.items()}
    if hasattr(value, "_fields"):
        names = value._fields
    elif is_numpy(value) or isinstance(value, (Iterable, enum.Enum)):
        names = ()
    else:
        names = getattr(value, "__dict__", None) or getattr(value, "__slots__", ())
    return {name: getattr(value, name, None) for name in names if not name.startswith("_")}


def normalize(value: Any, owners: tuple[type, ...] = ()) -> object:
    """The value in Python's own numbers, lists and tuples, whatever library or class it comes from.

    `owners` are the classes of the objects that it is a part of.
    """
    if is_numpy(value):
        value = value.tolist()
    if isinstance(value, enum.Enum):
        return value.name
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if value is None or isinstance(value, (int, float, str, bytes)):
        return value
    if isinstance(value, Mapping):
        return normalize_fields(value, owners)
    if isinstance(value, Iterable):
        items = [normalize(item, owners) for item in value]
        return tuple(items) if isinstance(value, tuple) else items
    if describes_itself(value):
        return " ".join(str(value).split())
    return normalize_fields(value, (*owners, type(value)))


def normalize_fields(value: object, owners: tuple[type, ...]) -> dict[str, object]:
    # A node's link to its parent is left out, since it would repeat the whole plan at every step.
    return {name: normalize(item, owners) for name, item in get_fields(value).items() if not isinstance(item, owners)}


def is_numpy(value: object) -> bool:
    return hasattr(value, "tolist")


def describes_itself(value: object) -> bool:
    """Whether its author has written how it is to be printed."""
    if dataclasses.is_dataclass(value):
        return False
    return type(value).__str__ is not object.__str__ or type(value).__repr__ is not object.__repr__
