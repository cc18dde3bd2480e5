"""The transposition table, alone and under threads."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.engine.kernels import quarrel
from yukon_solver.engine.jit import loader
from yukon_solver.engine.par.failures import Cell, Key, copy_failures, has_failed, note_failure


def test_a_failure_applies_to_its_own_key_and_no_larger_budget():
    cells, larger = Cell.array(1), Cell.array(8)
    note_failure(cells, Key(1, 2, 3), 4)
    copy_failures(cells, 0, 1, larger)
    for table in (cells, larger):
        assert [has_failed(table, Key(1, 2, 3), n) for n in (3, 4, 5)] == [True, True, False]
        assert not any(has_failed(table, Key(*key), 1) for key in [(0, 2, 3), (1, 0, 3), (1, 2, 0)])
    cells[0].words[3] |= 1  # as if another thread were writing
    assert not has_failed(cells, Key(1, 2, 3), 1)


@pytest.mark.slow
def test_no_thread_ever_reads_half_of_anothers_write():
    loader.load([quarrel])
    cells, met = Cell.array(1), 0
    with ThreadPoolExecutor(2) as pool:
        for _ in range(100):
            seen = list(pool.map(quarrel, [cells] * 2, (1, 2), (2, 1), [3_000_000] * 2))
            assert min(seen) >= 0
            if (met := met + sum(seen)) > 10_000:
                break
    assert met
