"""The processor that kernels are compiled for, and the linker that loads their code."""

import os
from typing import Any

from llvmlite import binding

from yukon_solver.errors import RunError

_linkers: list[Any] = []  # each unloads its code when it is dropped


def processor() -> tuple[str, str]:
    """Its name and features: this machine's, unless numba's two variables say otherwise."""
    name = os.environ.get("NUMBA_CPU_NAME") or binding.get_host_cpu_name()
    features = "" if name == "generic" else binding.get_host_cpu_features().flatten()
    return name, os.environ.get("NUMBA_CPU_FEATURES", features)


def target(triple: str | None = None) -> Any:
    """LLVM's machine for this processor, or for a generic one of another system."""
    binding.initialize_all_targets()
    binding.initialize_all_asmprinters()
    name, features = ("generic", "") if triple else processor()
    system = binding.Target.from_triple(triple or binding.get_process_triple())
    return system.create_target_machine(name, features, opt=3, reloc="pic", codemodel="small")


def check_memory_may_run() -> None:
    try:
        binding.check_jit_execution()
    except OSError:
        raise RunError(
            "this system forbids executable memory, which the engine needs; look for SELinux's "
            "execmem or systemd's MemoryDenyWriteExecute"
        ) from None


def link(code: bytes, symbol: str) -> int:
    """The address of the function in an object file. It may call the C library's memset and memcpy.

    Code reaches its constants by 32-bit offsets. llvmlite's own memory manager (`use_lmm`) reserves
    room for both together, where LLVM's may put them further apart in a crowded process, and abort.
    """
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    host = binding.Target.from_triple(binding.get_process_triple())
    machine = host.create_target_machine(codemodel="small")  # by default, Windows would expect ELF
    linker = binding.create_mcjit_compiler(binding.parse_assembly(""), machine, use_lmm=True)
    linker.add_object_file(binding.ObjectFileRef.from_data(code))
    linker.finalize_object()
    _linkers.append(linker)
    return int(linker.get_function_address(symbol))
