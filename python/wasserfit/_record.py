"""Results made from the library's records and objects. A field needs only its name and type."""

import dataclasses
import functools
import operator
import types
from collections.abc import Callable, Mapping
from typing import Annotated, Any, NamedTuple, TypeVar, Union, cast, get_args, get_origin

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
    if origin is Annotated:
        read, key = _reader(get_args(arguments[0])[1]), arguments[1].key
        return lambda items: {item[key]: read(item) for item in items if key in item}
    if origin in (types.UnionType, Union):
        read = _reader(arguments[0])
        return lambda part: None if part is None or part == [] else read(part)
    if origin is dict:
        return lambda parts: {name: _reader(arguments[1])(part) for name, part in parts.items()}
    if origin in (list, tuple):
        return lambda parts: origin(map(_reader(arguments[0]), parts))
    if dataclasses.is_dataclass(kind):
        return functools.partial(build, cast(type, kind))
    return lambda part: kind(**part) if isinstance(part, dict) else part


@functools.cache
def _sources(kind: Any) -> list[tuple[str, str, Callable[[Any], Any]]]:
    """Each field's name, its name in a record, and its reader."""
    sources = []
    for name, annotation in kind.__annotations__.items():
        source = get_args(annotation)[1].source if get_origin(annotation) is Annotated else name
        sources.append((name, source, _reader(annotation)))
    return sources


def build(kind: type[_Result], record: Mapping[str, Any], **given: Any) -> _Result:
    """A dataclass with the fields that are given, and the others from the record."""
    fields = {
        name: given[name] if name in given else read(record.get(source))
        for name, source, read in _sources(cast(Any, kind))
    }
    return kind(**fields)


class _Attribute:
    """Stands in a class's body, and becomes a property once it knows its name and type."""

    def __init__(self, doc: str, getter_for: Callable[[str, Any], Callable[[Any], Any]]) -> None:
        self._doc, self._getter_for = doc, getter_for

    def __set_name__(self, owner: type, name: str) -> None:
        getter = self._getter_for(name, owner.__annotations__[name])
        setattr(owner, name, property(getter, doc=self._doc))


def forwarded(doc: str) -> Any:
    """The attribute of the same name of its object's `_handle`."""
    return _Attribute(doc, lambda name, _: operator.attrgetter(f"_handle.{name}"))


def stated(doc: str) -> Any:
    """The field of the same name in its object's `_record`."""
    return _Attribute(doc, lambda name, kind: lambda self: _reader(kind)(self._record.get(name)))
