"""The processor that kernels are compiled for, and the linker that loads their code."""

import functools
import os
from typing import Any

from llvmlite import binding

_libraries: list[Any] = []  # each unloads its code when it is dropped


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


def link(code: bytes, symbol: str) -> int:
    """The address of the function in an object file. Only the C library's memset may be missing."""
    builder = binding.JITLibraryBuilder().add_object_img(code).add_current_process()
    _libraries.append(builder.export_symbol(symbol).link(_linker(), f"kernel-{len(_libraries)}"))
    return int(_libraries[-1][symbol])


@functools.cache
def _linker() -> Any:
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    return binding.create_lljit_compiler()
