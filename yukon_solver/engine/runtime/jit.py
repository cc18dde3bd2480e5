"""The two decorators of the engine: `kernel` for an entry point, `helper` for its parts."""

import ctypes
import functools
from collections.abc import Callable, Iterator
from types import FunctionType
from typing import Any, Generic, ParamSpec, TypeVar, cast

from yukon_solver.engine.runtime.records import Kind, Record

P = ParamSpec("P")
R = TypeVar("R")
F = TypeVar("F", bound=Callable[..., Any])
RETURNED, RETURNED_NONE = 0, -2  # statuses of numba's functions

_helpers: set[object] = set()
kernels: list["Kernel[..., Any]"] = []  # of all the modules imported so far


def helper(function: F) -> F:
    """Compile a function into the kernels that call it. From Python it stays plain Python."""
    _helpers.add(function)
    return function


class Kernel(Generic[P, R]):
    """Machine code that runs without the GIL. Its annotations are its signature, and are checked.

    It takes integers, records and arrays, and returns an integer or None.
    """

    def __init__(self, function: Callable[P, R]) -> None:
        self.function = function
        hints = function.__annotations__
        self.kinds = [Kind.of(hint) for name, hint in hints.items() if name != "return"]
        self.code: Callable[..., int] | None = None
        kernels.append(self)

    def attach(self, address: int) -> None:
        """numba's functions take a place for the result and one for an error, and give a status."""
        words = [ctypes.c_int64] * (2 + sum(2 if kind.is_array else 1 for kind in self.kinds))
        self.code = ctypes.CFUNCTYPE(ctypes.c_int32, *words)(address)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        if not self.code or kwargs:
            raise TypeError("a kernel must be loaded first, and takes no keywords")
        places = (ctypes.c_int64 * 2)()
        words = [ctypes.addressof(places), ctypes.addressof(places) + 8]
        for kind, value in zip(self.kinds, args, strict=True):
            words += kind.words(value)
        if self.code(*words) not in (RETURNED, RETURNED_NONE):
            raise AssertionError(f"the kernel {self.function.__name__} failed an assertion")
        return cast(R, places[0] if self.function.__annotations__["return"] else None)


def kernel(function: Callable[P, R]) -> Kernel[P, R]:
    return Kernel(function)


def helpers_of(function: Any) -> list[Any]:
    """Those that a function calls, directly or not."""
    found = [function]
    for caller in found:  # which grows on the way
        found += [it for it in _globals_of(caller) if _is_helper(it) and it not in found]
    return found[1:]


def recipe_of(function: Any) -> Iterator[object]:
    """All that a kernel's IR is made from: code, constants, and the layouts of records."""
    yield [_layout(Kind.of(hint).item) for hint in function.__annotations__.values() if hint]
    yield from map(_ingredients, (function, *helpers_of(function)))


@functools.cache
def _ingredients(function: FunctionType) -> str:
    code = function.__code__
    constants = [it for it in code.co_consts if it is not function.__doc__]
    named = [_described(it) if callable(it) else it for it in _globals_of(function)]
    return repr((function.__name__, code.co_code, constants, code.co_names, named))


@functools.cache
def _globals_of(function: FunctionType) -> list[object]:
    scope = function.__globals__
    return [scope[name] for name in function.__code__.co_names if name in scope]


def _described(function: object) -> object:
    """Only helpers, intrinsics and named tuples are called. Helpers have recipes of their own."""
    return getattr(function, "__name__", None), getattr(function, "_fields", None)


def _is_helper(value: object) -> bool:
    return isinstance(value, FunctionType) and value in _helpers


def _layout(item: Any) -> object:
    if not issubclass(item, Record):
        return item.__name__
    return [(name, _layout(kind.item), *kind[1:]) for name, kind in item.kinds.items()]
