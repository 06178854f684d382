"""Results made from the library's records and objects. A field needs only its name and type."""

import dataclasses
import functools
import operator
import types
from collections.abc import Callable, Mapping
from typing import (
    Annotated,
    Any,
    NamedTuple,
    TypeVar,
    Union,
    cast,
    get_args,
    get_origin,
    get_type_hints,
)

import numpy as np

from ._arrays import Array

_Result = TypeVar("_Result")


class Keyed(NamedTuple):
    """Marks a dictionary made from the record's list `source`, by each element's field `key`."""

    source: str
    key: str


@functools.cache
def _reader(kind: Any) -> Callable[[Any], Any]:
    """What turns a part of a record into that type."""
    origin, arguments = get_origin(kind), get_args(kind)
    if kind == Array:
        return np.asarray
    if kind in (int, bool):  # A record leaves out a count of 0 or a false flag, or is older.
        return lambda part: kind() if part is None else part
    if origin is Annotated:
        read, key = _reader(get_args(arguments[0])[1]), arguments[1].key
        return lambda items: {item[key]: read(item) for item in items or () if key in item}
    if origin in (types.UnionType, Union):
        read = _reader(arguments[0])
        return lambda part: (
            None if part is None or (isinstance(part, list) and not part) else read(part)
        )
    if origin is dict:
        return lambda parts: {name: _reader(arguments[1])(part) for name, part in parts.items()}
    if origin in (list, tuple):
        return lambda parts: origin(map(_reader(arguments[0]), parts))
    if dataclasses.is_dataclass(kind):
        return functools.partial(build, cast(type, kind))
    return lambda part: kind(**part) if isinstance(part, dict) else part


@functools.cache
def _sources(kind: Any) -> dict[str, tuple[str, Callable[[Any], Any]]]:
    """For each field or annotated attribute: its name in a record, and its reader."""
    hints = get_type_hints(kind, include_extras=True)
    own = (
        [each.name for each in dataclasses.fields(kind)]
        if hasattr(kind, "__dataclass_fields__")
        else kind.__annotations__
    )
    return {
        name: (get_args(hint)[1].source if get_origin(hint) is Annotated else name, _reader(hint))
        for name, hint in hints.items()
        if name in own
    }


def build(kind: type[_Result], record: Mapping[str, Any], **fields: Any) -> _Result:
    """A dataclass with the fields that are given, and the others from the record."""
    for name, (source, read) in _sources(cast(Any, kind)).items():
        if name not in fields:
            fields[name] = read(record.get(source))
    result = kind(**fields)
    for name in getattr(kind, "_nested", ()):
        if nested := record.get(name):
            vars(result)[f"_{name}"] = build(kind, nested)
    return result


@dataclasses.dataclass
class _Forwarded:
    doc: str

    def __set_name__(self, owner: type, name: str) -> None:
        setattr(owner, name, property(operator.attrgetter(f"_handle.{name}"), doc=self.doc))


@dataclasses.dataclass
class _Stated:
    doc: str

    def __set_name__(self, owner: Any, name: str) -> None:
        def get(result: Any) -> Any:
            source, read = _sources(owner)[name]
            return read(result._record.get(source))

        setattr(owner, name, property(get, doc=self.doc))


#: In a class's body, these give a read-only attribute with a docstring: that of the same name of
#: the object's `_handle`, or the field of the same name in its `_record`.
forwarded: Callable[[str], Any] = _Forwarded
stated: Callable[[str], Any] = _Stated
