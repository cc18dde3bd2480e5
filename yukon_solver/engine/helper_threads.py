"""The processors that a search for par may use besides its own."""

import threading


class HelperThreads:
    """Spare processors, lent to a search once it has run for `patience` nodes."""

    def __init__(self, spare: int, patience: int) -> None:
        self._spare = threading.Semaphore(spare)
        self._patience = patience

    def borrow(self, nodes: int) -> bool:
        return nodes >= self._patience and self._spare.acquire(blocking=False)

    def add_processor(self) -> None:
        self._spare.release()
