"""Dataclasses that only mypy holds to be frozen.

A dataclass compiles each of its methods when it is defined. With those that guard, compare and
describe it, that would be a quarter of the time in which `refgen eval` starts, and each would be
slower to make.
"""

from collections.abc import Callable
from dataclasses import Field, dataclass, field, fields
from operator import attrgetter
from reprlib import recursive_repr
from typing import Any, TypeVar, dataclass_transform, overload

T = TypeVar("T")


@recursive_repr()
def _described(self: Any) -> str:
    parts = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__qualname__}({', '.join(parts)})"


@overload
def frozen(cls: type[T], /) -> type[T]: ...
@overload
def frozen(*, eq: bool) -> Callable[[type[T]], type[T]]: ...
@dataclass_transform(frozen_default=True, field_specifiers=(field, Field))
def frozen(cls: Any = None, /, *, eq: bool = True) -> Any:
    """With `eq=False`, each is equal only to itself."""

    def made(cls: Any) -> Any:
        # Without a docstring, one would be made from its signature.
        cls.__doc__ = cls.__doc__ or cls.__name__
        if "__repr__" not in vars(cls):
            cls.__repr__ = _described
        dataclass(cls, eq=False, repr=False)
        if eq:
            compared = [each for each in fields(cls) if each.compare]
            parts = attrgetter("__class__", *(each.name for each in compared))
            hashed = attrgetter("__class__", *(e.name for e in compared if e.hash is not False))
            cls.__eq__ = lambda a, b: parts(a) == parts(b) if type(a) is type(b) else NotImplemented
            cls.__hash__ = vars(cls).get("__hash__") or (lambda self: hash(hashed(self)))
        return cls

    return made(cls) if cls else made
