"""Named fields for kernel data: one class gives the memory layout, numba's type and mypy's view.

A record reaches a kernel as a single pointer. Its fields can be:

    int, bool, Byte, Short, Index    a number; kernels see every integer as 64 bits wide
    Annotated[Array[...], 8]         so many numbers or records, inside this one
    Array[...], or a Record class    a reference, which Python sets and kernels only follow
"""

import ctypes
import functools
import mmap
from collections.abc import Iterable
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    ClassVar,
    NamedTuple,
    Protocol,
    Self,
    TypeVar,
    cast,
    get_args,
    get_origin,
    overload,
)

T = TypeVar("T")
MAPPED_BYTES = 1 << 19  # larger arrays come from the system, which zeroes a page only once used

Byte = Annotated[int, ctypes.c_uint8]
Short = Annotated[int, ctypes.c_int16]
Index = Annotated[int, ctypes.c_int32]


class Array(Protocol[T]):
    """A ctypes array. Python checks its bounds and can slice it; kernels do neither."""

    @overload
    def __getitem__(self, index: int, /) -> T: ...
    @overload
    def __getitem__(self, index: slice, /) -> list[T]: ...
    @overload
    def __setitem__(self, index: int, value: T, /) -> None: ...
    @overload
    def __setitem__(self, index: slice, value: Iterable[T], /) -> None: ...
    def __len__(self) -> int: ...
    def __buffer__(self, flags: int, /) -> memoryview: ...


class FieldType(NamedTuple):
    """What an annotation says of a field or of a kernel's argument."""

    item: Any  # the ctypes type of the value, or of an array's elements
    is_array: bool = False
    length: int | None = None  # of an array that lies inside its record

    @staticmethod
    def of(hint: Any) -> "FieldType":
        if get_origin(hint) is Annotated:
            base, detail = get_args(hint)
            return FieldType(detail) if base is int else FieldType.of(base)._replace(length=detail)
        if get_origin(hint) is Array:
            return FieldType(FieldType.of(get_args(hint)[0]).item, is_array=True)
        return FieldType({int: ctypes.c_int64, bool: ctypes.c_bool}.get(hint, hint))

    @property
    def is_reference(self) -> bool:
        return self.length is None if self.is_array else issubclass(self.item, ctypes.Structure)

    def words(self, value: Any) -> tuple[int, ...]:
        """A value as machine code takes it. This is where a wrong kind is stopped."""
        if self.is_array:
            if isinstance(value, ctypes.Array) and value._type_ is self.item:
                return ctypes.addressof(value), len(value)
        elif type(value) is self.item:
            return (ctypes.addressof(value),)
        elif self.item is ctypes.c_int64 and isinstance(value, int) and -(2**63) <= value < 2**63:
            return (value,)
        wanted = f"an array of {self.item.__name__}" if self.is_array else self.item.__name__
        raise TypeError(f"a kernel takes {wanted} here, not {value!r}")


def _reference(name: str, kind: FieldType) -> property:
    """The record's memory holds the address and any length, and its `__dict__` the object."""
    field = f"_{name}"

    def store(record: Any, value: Any) -> None:
        setattr(record, field, kind.words(value))
        record.__dict__[name] = value

    return property(lambda record: record.__dict__[name], store)


if TYPE_CHECKING:  # mypy knows a record only by its annotations, as kernels do
    _Structure = object
    _StructureType = type
else:
    _Structure = ctypes.Structure
    _StructureType = type(ctypes.Structure)


class _Layout(_StructureType):
    def __init__(cls: Any, *definition: Any) -> None:  # noqa: N805
        super().__init__(*definition)
        if ctypes.Structure in cls.__bases__:
            return
        cls.kinds = {name: FieldType.of(hint) for name, hint in cls.__annotations__.items()}
        cls._references = {name for name, kind in cls.kinds.items() if kind.is_reference}
        fields = []
        for name, kind in cls.kinds.items():
            if kind.is_reference:
                fields.append((f"_{name}", ctypes.c_int64 * (2 if kind.is_array else 1)))
                setattr(cls, name, _reference(name, kind))
            else:
                fields.append((name, kind.item * kind.length if kind.length else kind.item))
        cls._fields_ = fields


class Record(_Structure, metaclass=_Layout):
    """Fields are given as keywords. Every reference must be, and the others start as zero."""

    kinds: ClassVar[dict[str, FieldType]]
    _references: ClassVar[set[str]]

    def __init__(self, **fields: Any) -> None:
        if not self._references <= fields.keys() <= self.kinds.keys():
            raise TypeError(f"{type(self).__name__} cannot be made of {sorted(fields)}")
        super().__init__(**fields)

    @classmethod
    def array(cls, length: int) -> Array[Self]:
        """Zeroed records, of a class without references."""
        return cast("Array[Self]", _zeroed(cls, length))

    @classmethod
    def size(cls: Any) -> int:
        return ctypes.sizeof(cls)

    def copy(self) -> Self:
        return cast(Self, cast(Any, type(self)).from_buffer_copy(self))


def integers(length: int) -> Array[int]:
    return cast(Array[int], _zeroed(ctypes.c_int64, length))


def array_of(values: list[int]) -> Array[int]:
    array = integers(len(values))
    array[:] = values
    return array


def bytes_of(data: bytes) -> Array[Byte]:
    return cast(Array[Byte], (ctypes.c_uint8 * len(data)).from_buffer_copy(data))


@functools.lru_cache(maxsize=256)
def _array_type(item: Any, length: int) -> Any:
    """ctypes keeps these only weakly, and would make them anew for most searches."""
    return item * length


def _zeroed(item: Any, length: int) -> Any:
    kind = _array_type(item, length)
    if ctypes.sizeof(kind) < MAPPED_BYTES:
        return kind()
    try:
        return kind.from_buffer(mmap.mmap(-1, ctypes.sizeof(kind), access=mmap.ACCESS_COPY))
    except OSError:
        raise MemoryError from None
