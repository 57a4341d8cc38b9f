"""Dataclasses that only mypy holds to be frozen.

A dataclass compiles each of its methods when it is defined. With those that guard and describe it,
that would be a quarter of the time in which `refgen eval` starts, and each would be slower to make.
"""

from collections.abc import Callable
from dataclasses import Field, dataclass, field, fields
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
        hashed = eq and "__hash__" not in vars(cls)
        return dataclass(cls, eq=eq, unsafe_hash=hashed, repr=False)

    return made(cls) if cls else made
