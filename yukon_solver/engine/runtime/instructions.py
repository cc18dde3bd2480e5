"""LLVM's side of compiling: the instructions for records and intrinsics, and the object file."""

import ctypes
from collections.abc import Callable, Iterable
from typing import Any

from llvmlite import binding, ir

from yukon_solver.engine.runtime import intrinsics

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
    intrinsics.count: lambda builder, mask: builder.ctpop(mask),
    intrinsics.first: lambda builder, mask: builder.cttz(mask, BIT(False)),
    intrinsics.last: lambda builder, mask: builder.sub(WORD(63), builder.ctlz(mask, BIT(False))),
    intrinsics.wrapping_add: lambda builder, a, b: builder.add(a, b),
    intrinsics.wrapping_multiply: lambda builder, a, b: builder.mul(a, b),
    intrinsics.shift_down: lambda builder, word, places: builder.lshr(word, places),
    intrinsics.atomic_load: lambda builder, words, index: builder.load_atomic(
        _word(builder, words, index), "acquire", 8
    ),
    intrinsics.atomic_store: lambda builder, words, index, value: builder.store_atomic(
        value, _word(builder, words, index), "release", 8
    ),
    intrinsics.compare_and_swap: _compare_and_swap,
    intrinsics.prefetch: _prefetch,
    intrinsics.prefer_wide_vectors: _prefer_wide_vectors,
}


def object_file(modules: Iterable[str], entry: str, symbol: str, machine: Any) -> bytes:
    """Join the IR of a kernel and its helpers, optimise it, and export only the kernel."""
    module = binding.parse_assembly("")
    for text in modules:
        module.link_in(binding.parse_assembly(text))
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    for value in [*module.functions, *module.global_variables]:
        if value.name != entry and not value.is_declaration:
            value.linkage = "internal"
    module.get_function(entry).name = symbol
    module.link_in(binding.parse_assembly(WRITABLE_WORD))
    tuning = binding.create_pipeline_tuning_options(speed_level=3)
    builder = binding.create_pass_builder(machine, tuning)
    builder.getModulePassManager().run(module, builder)
    return bytes(machine.emit_object(module))
