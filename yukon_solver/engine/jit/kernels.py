"""The engine's two decorators: `kernel` for an entry point, and `inlined` for its parts."""

import ctypes
import functools
import hashlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, Generic, ParamSpec, TypeVar, cast

from yukon_solver.engine.jit.records import FieldType, Record

P = ParamSpec("P")
R = TypeVar("R")
F = TypeVar("F", bound=Callable[..., Any])
RETURNED, RETURNED_NONE = 0, -2  # statuses of numba's functions

_inlined: set[object] = set()


def inlined(function: F) -> F:
    """Compile a function into the kernels that call it. From Python it stays plain Python."""
    _inlined.add(function)
    digest_of(function.__code__.co_filename)
    return function


class Kernel(Generic[P, R]):
    """Machine code that runs without the GIL. Its annotations are its signature, and are checked.

    It takes integers, records and arrays, and returns an integer or None.
    """

    def __init__(self, function: Callable[P, R]) -> None:
        self.function = function
        hints = function.__annotations__
        self.kinds = [FieldType.of(hint) for name, hint in hints.items() if name != "return"]
        self.code: Callable[..., int] | None = None
        digest_of(function.__code__.co_filename)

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


Kernels = Sequence[Kernel[..., Any]]


def kernel(function: Callable[P, R]) -> Kernel[P, R]:
    return Kernel(function)


def inlined_into(function: Any) -> list[Any]:
    """Those that a function calls, directly or not."""
    found = [function]
    for caller in found:  # which grows on the way
        found += [it for it in _globals_of(caller) if _is_inlined(it) and it not in found]
    return found[1:]


@functools.cache
def digest_of(file: str) -> str | None:
    """Of a source file as it was when first asked for, which for a kernel's is on import."""
    try:
        return hashlib.sha256(Path(file).read_bytes()).hexdigest()
    except OSError:
        return None


def recipe_of(kernel_function: Any) -> Iterator[object]:
    """All that a kernel's IR is made from: source files, constants, and the layouts of records."""
    hints = kernel_function.__annotations__.values()
    yield [_layout(FieldType.of(hint).item) for hint in hints if hint]
    for function in (kernel_function, *inlined_into(kernel_function)):
        named = [_described(it) for it in (*_globals_of(function), *(function.__defaults__ or ()))]
        yield function.__name__, digest_of(function.__code__.co_filename), named


@functools.cache
def _globals_of(function: FunctionType) -> list[object]:
    """What a function names outside itself, with `module.name` standing for its value."""
    names, scope, found = function.__code__.co_names, function.__globals__, []
    for value in (scope[name] for name in names if name in scope):
        if isinstance(value, ModuleType):
            found += [vars(value)[name] for name in names if name in vars(value)]
        else:
            found.append(value)
    return found


def _described(value: object) -> object:
    """Only inlined functions, which have recipes, intrinsics and named tuples are called."""
    if not callable(value):
        return value
    return getattr(value, "__name__", None), getattr(value, "_fields", None)


def _is_inlined(value: object) -> bool:
    return isinstance(value, FunctionType) and value in _inlined


def _layout(item: Any) -> object:
    if not issubclass(item, Record):
        return item.__name__
    return [(name, _layout(kind.item), *kind[1:]) for name, kind in item.kinds.items()]
