"""Keeps a fork from catching another thread halfway through an import, or inside LLVM.

The child would inherit that thread's locks without the thread, and wait for them for ever. So any
import that the library makes late happens `with no_fork`, and a fork waits for that to end.
"""

# These two register handlers of their own. Ours must come later, so that it runs first.
import concurrent.futures.thread  # noqa: F401
import logging  # noqa: F401
import os
import sys
import threading

no_fork = threading.RLock()

if sys.platform != "win32":
    os.register_at_fork(
        before=no_fork.acquire, after_in_parent=no_fork.release, after_in_child=no_fork.release
    )
