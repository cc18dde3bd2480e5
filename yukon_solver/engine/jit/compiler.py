"""Compiles kernels to object files. It is the only module that imports numba, and `loader.py` runs
it as a process of its own, with arguments of the form MODULE:KERNEL.

It writes to the current folder, under the names that the cache gives the kernels.
numba turns each function into LLVM's IR once, without optimising it, and LLVM then joins those of
a kernel. numba's own way would optimise a function again at each level of the calls above it.
"""

import ctypes
import functools
import gc
import inspect
import operator
import pkgutil
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numba
from llvmlite import binding, ir
from numba import extending, types
from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.errors import NumbaError
from numba.core.typing.templates import AttributeTemplate

from yukon_solver.engine.jit import cache, llvm
from yukon_solver.engine.jit.bits import (
    atomic_load,
    atomic_store,
    compare_and_swap,
    count,
    first,
    last,
    prefer_wide_vectors,
    prefetch,
    shift_down,
    wrapping_add,
    wrapping_multiply,
)
from yukon_solver.engine.jit.kernels import Kernel, inlined_into
from yukon_solver.engine.jit.records import FieldType

# LLVM's side of compiling: the instructions for records and intrinsics, and the object file.

BIT, BYTE, HALF, WORD = (ir.IntType(width) for width in (1, 8, 32, 64))
ADDRESS = BYTE.as_pointer()

# To call memset on x86-64, the linker adds a table of addresses. It aborts unless it has reserved a
# writable page, which it does only for an object file with some writable data.
WRITABLE_WORD = "@writable_word = global i64 1"


def at(builder: Any, address: Any, offset: Any, kind: Any = BYTE) -> Any:
    """A pointer to a value so many bytes further on."""
    return builder.bitcast(builder.gep(address, [offset], inbounds=True), kind.as_pointer())


def load(builder: Any, address: Any, item: Any) -> Any:
    """A number of a ctypes type, widened. For a record it is the address itself."""
    if issubclass(item, ctypes.Structure):
        return address
    value = builder.load(builder.bitcast(address, ir.IntType(8 * ctypes.sizeof(item)).as_pointer()))
    if item is ctypes.c_bool:
        return builder.trunc(value, BIT)
    return builder.zext(value, WORD) if item is ctypes.c_uint8 else builder.sext(value, WORD)


def load_reference(builder: Any, address: Any, word: int, kind: Any) -> Any:
    """No kernel changes a reference, and LLVM may rely on that."""
    value = builder.load(at(builder, address, WORD(8 * word), kind))
    value.set_metadata("invariant.load", builder.module.add_metadata([]))
    return value


def store(builder: Any, address: Any, item: Any, value: Any) -> None:
    """A number, or a copy of the record at the address `value`."""
    if issubclass(item, ctypes.Structure):
        copy = builder.module.declare_intrinsic("llvm.memcpy", [ADDRESS, ADDRESS, WORD])
        builder.call(copy, [address, value, WORD(ctypes.sizeof(item)), BIT(False)])
        return
    kind = ir.IntType(8 * ctypes.sizeof(item))
    narrowed = builder.zext(value, kind) if item is ctypes.c_bool else builder.trunc(value, kind)
    builder.store(narrowed, builder.bitcast(address, kind.as_pointer()))


def _word(builder: Any, words: Any, index: Any) -> Any:
    return at(builder, builder.extract_value(words, 0), builder.mul(index, WORD(8)), WORD)


def _compare_and_swap(builder: Any, words: Any, index: Any, expected: Any, value: Any) -> Any:
    outcome = builder.cmpxchg(_word(builder, words, index), expected, value, "acq_rel", "acquire")
    return builder.extract_value(outcome, 0)


def _prefetch(builder: Any, words: Any, index: Any) -> None:
    kind = ir.FunctionType(ir.VoidType(), [ADDRESS, HALF, HALF, HALF])
    function = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind)
    address = builder.bitcast(_word(builder, words, index), ADDRESS)
    builder.call(function, [address, HALF(0), HALF(3), HALF(1)])  # to read, keep near, as data


def _prefer_wide_vectors(builder: Any) -> None:
    # llvmlite's attribute set refuses attributes that carry a value, so go around its check.
    set.add(builder.function.attributes, '"prefer-vector-width"="512"')


INTRINSICS: dict[Callable[..., Any], Callable[..., Any]] = {
    count: lambda builder, mask: builder.ctpop(mask),
    first: lambda builder, mask: builder.cttz(mask, BIT(False)),
    last: lambda builder, mask: builder.sub(WORD(63), builder.ctlz(mask, BIT(False))),
    wrapping_add: lambda builder, a, b: builder.add(a, b),
    wrapping_multiply: lambda builder, a, b: builder.mul(a, b),
    shift_down: lambda builder, word, places: builder.lshr(word, places),
    atomic_load: lambda builder, words, index: builder.load_atomic(
        _word(builder, words, index), "acquire", 8
    ),
    atomic_store: lambda builder, words, index, value: builder.store_atomic(
        value, _word(builder, words, index), "release", 8
    ),
    compare_and_swap: _compare_and_swap,
    prefetch: _prefetch,
    prefer_wide_vectors: _prefer_wide_vectors,
}


def _optimised(modules: Iterable[str], entry: str, symbol: str, target: Any) -> bytes:
    """Join the IR of a kernel and its callees, optimise it, and export only the kernel."""
    module = binding.parse_assembly("")
    for text in modules:
        module.link_in(binding.parse_assembly(text))
    module.triple, module.data_layout = target.triple, str(target.target_data)
    for value in [*module.functions, *module.global_variables]:
        if value.name != entry and not value.is_declaration:
            value.linkage = "internal"
    module.get_function(entry).name = symbol
    module.link_in(binding.parse_assembly(WRITABLE_WORD))
    tuning = binding.create_pipeline_tuning_options(speed_level=3)
    builder = binding.create_pass_builder(target, tuning)
    builder.getModulePassManager().run(module, builder)
    return bytes(target.emit_object(module))


# numba's side: records as types, and functions as IR

# Kernels never allocate, so numba's reference counting (`_nrt`) would be pure overhead.
OPTIONS = {
    "_nrt": False,
    "no_cfunc_wrapper": True,
    "no_cpython_wrapper": True,
    "error_model": "numpy",
}
UNUSED_PASSES = {
    *("WithLifting", "InlineClosureLikes", "RewriteSemanticConstants", "DeadBranchPrune"),
    *("MakeFunctionToJitFunction", "InlineInlinables", "FindLiterallyCalls", "LiteralUnroll"),
    *("LiteralPropagationSubPipelinePass", "InlineOverloads", "NopythonRewrites"),
    *("NoPythonSupportedFeatureValidation", "RewriteDynamicRaises"),
}


class RecordType(types.Type):
    """In a kernel, a record is its address."""

    def __init__(self, record: Any) -> None:
        self.record = record
        super().__init__(f"{record.__module__}.{record.__name__}")


class ArrayType(types.Type):
    """An array is its address and its length."""

    def __init__(self, item: Any) -> None:
        self.item = item
        super().__init__(f"Array[{item.__module__}.{item.__name__}]")


@extending.register_model(RecordType)
class _RecordModel(extending.models.PrimitiveModel):
    def __init__(self, manager: Any, kind: RecordType) -> None:
        super().__init__(manager, kind, ADDRESS)


@extending.register_model(ArrayType)
class _ArrayModel(extending.models.StructModel):
    def __init__(self, manager: Any, kind: ArrayType) -> None:
        super().__init__(manager, kind, [("address", types.voidptr), ("length", types.int64)])


def _type_of(kind: FieldType) -> Any:
    if kind.is_array:
        return ArrayType(kind.item)
    if issubclass(kind.item, ctypes.Structure):
        return RecordType(kind.item)
    return types.boolean if kind.item is ctypes.c_bool else types.int64


@extending.infer_getattr
class _Fields(AttributeTemplate):
    key = RecordType

    def generic_resolve(self, owner: RecordType, name: str) -> Any:
        return _type_of(owner.record.kinds[name])


def _field(builder: Any, owner: RecordType, address: Any, name: str) -> tuple[FieldType, Any]:
    kind = owner.record.kinds[name]
    field = getattr(owner.record, f"_{name}" if kind.is_reference else name)
    return kind, at(builder, address, WORD(field.offset))


@extending.lower_getattr_generic(RecordType)
def _get_field(_: Any, builder: Any, owner: RecordType, record: Any, name: str) -> Any:
    kind, field = _field(builder, owner, record, name)
    address = load_reference(builder, field, 0, ADDRESS) if kind.is_reference else field
    if not kind.is_array:
        return load(builder, address, kind.item)
    length = WORD(kind.length) if kind.length else load_reference(builder, field, 1, WORD)
    array = ir.LiteralStructType([ADDRESS, WORD])(ir.Undefined)
    return builder.insert_value(builder.insert_value(array, address, 0), length, 1)


@extending.lower_setattr_generic(RecordType)
def _set_field(context: Any, builder: Any, signature: Any, values: Any, name: str) -> None:
    kind, field = _field(builder, signature.args[0], values[0], name)
    if kind.is_array or kind.is_reference:
        raise TypeError(f"a kernel can set only numbers, and {name} is none")
    value = context.cast(builder, values[1], signature.args[1], _type_of(kind))
    store(builder, field, kind.item, value)


def _element(builder: Any, kind: ArrayType, array: Any, index: Any) -> Any:
    offset = builder.mul(index, WORD(ctypes.sizeof(kind.item)), flags=["nsw"])
    return at(builder, builder.extract_value(array, 0), offset)


@extending.type_callable(operator.getitem)
def _type_get_item(_: Any) -> Any:
    def typer(array: Any, index: Any) -> Any:
        if type(array) is not ArrayType:
            return None
        return _type_of(FieldType(array.item))(array, types.int64)

    return typer


@extending.lower_builtin(operator.getitem, ArrayType, types.Integer)
def _get_item(_: Any, builder: Any, signature: Any, values: Any) -> Any:
    kind = signature.args[0]
    return load(builder, _element(builder, kind, *values), kind.item)


@extending.type_callable(operator.setitem)
def _type_set_item(_: Any) -> Any:
    def typer(array: Any, index: Any, value: Any) -> Any:
        if type(array) is not ArrayType:
            return None
        return types.none(array, types.int64, _type_of(FieldType(array.item)))

    return typer


@extending.lower_builtin(operator.setitem, ArrayType, types.Integer, types.Any)
def _set_item(_: Any, builder: Any, signature: Any, values: Any) -> None:
    kind, (array, index, value) = signature.args[0], values
    store(builder, _element(builder, kind, array, index), kind.item, value)


extending.type_callable(len)(lambda _: lambda it: types.int64 if type(it) is ArrayType else None)
extending.lower_builtin(len, ArrayType)(lambda _, builder, __, it: builder.extract_value(it[0], 1))


def _define(function: Any, signature_of: Callable[..., Any], lower: Callable[..., Any]) -> None:
    """Let kernels call a Python function. Every integer arrives 64 bits wide."""

    def typer(*given: Any) -> Any:
        widened = (types.int64 if isinstance(it, types.Integer) else it for it in given)
        return signature_of(tuple(map(types.unliteral, widened)))

    typer.pysig = inspect.signature(function)  # type: ignore[attr-defined]
    extending.type_callable(function)(lambda _: typer)
    extending.lower_builtin(function, types.VarArg(types.Any))(lower)


def _define_intrinsic(function: Any, emit: Callable[..., Any]) -> None:
    result = types.int64 if function.__annotations__["return"] else types.none

    def lower(context: Any, builder: Any, _: Any, values: Any) -> Any:
        value = emit(builder, *values)
        return context.get_dummy_value() if result == types.none else value

    _define(function, lambda arguments: result(*arguments), lower)


for _function, _emit in INTRINSICS.items():
    _define_intrinsic(_function, _emit)


class _Pipeline(CompilerBase):
    """numba's usual passes, less those for features that no kernel uses."""

    def define_pipelines(self) -> list[Any]:
        manager = DefaultPassBuilder.define_nopython_pipeline(self.state)
        if missing := UNUSED_PASSES - {it[0].__name__ for it in manager.passes}:
            sys.exit(f"numba {numba.__version__} has no pass named {', '.join(sorted(missing))}")
        manager.passes = [it for it in manager.passes if it[0].__name__ not in UNUSED_PASSES]
        manager.finalize()
        return [manager]


_modules: dict[Any, list[str]] = {}  # the IR of each function, for each way that it is called


@functools.cache
def _compiled(function: Any, arguments: tuple[Any, ...]) -> Any:
    jit = numba.njit(arguments, forceinline=True, pipeline_class=_Pipeline, **OPTIONS)
    try:
        compiled = jit(function)
    except NumbaError as error:  # at once, or every caller would wrap it in a message of its own
        sys.exit(f"{function.__name__}: {error}")
    _modules.setdefault(function, []).append(compiled.inspect_llvm(arguments))
    return compiled.overloads[arguments]


@functools.cache
def _define_inlined(function: Any) -> None:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        callee = _compiled(function, signature.args)
        return context.call_internal(builder, callee.fndesc, callee.signature, values)

    _define(function, lambda arguments: _compiled(function, arguments).signature, lower)


def object_file(kernel: Kernel[..., Any], target: Any) -> bytes:
    callees = inlined_into(kernel.function)
    for function in callees:
        _define_inlined(function)
    entry = _compiled(kernel.function, tuple(map(_type_of, kernel.kinds))).fndesc.mangled_name
    modules = [text for it in (kernel.function, *callees) for text in _modules.get(it, [])]
    return _optimised(modules, entry, kernel.function.__name__, target)


if __name__ == "__main__":
    gc.disable()  # numba makes a great many objects, and keeps most of them
    for _kernel in map(pkgutil.resolve_name, sys.argv[1:]):
        _draft = Path(_kernel.function.__name__)
        _draft.write_bytes(object_file(_kernel, llvm.target()))
        _draft.rename(cache.name_for(_kernel, llvm.processor()))
