"""Work that is spread over processes comes back in order, and so do its errors."""

import os
from pathlib import Path

import pytest

from arena.base.errors import ArenaError, MachineFailure
from arena.programs.manifest import read_manifest
from arena.system.process_map import process_map
from tests.support import descendants


def test_results_come_in_order_from_other_processes():
    assert list(process_map(abs, range(-25, 0), jobs=2, batch_size=4)) == [(n, -n) for n in range(-25, 0)]
    ids = {pid for _, pid in process_map(os.readlink, [Path("/proc/self")] * 4, jobs=2)}
    assert len(ids - {str(os.getpid())}) == 2


def test_it_reads_only_a_little_ahead_and_leaves_no_process_when_stopped():
    values = iter(range(1000))
    results = process_map(abs, values, jobs=2, batch_size=5)
    next(results)
    assert next(values) == 15
    results.close()
    assert not descendants()


def test_our_own_errors_cross_over_and_a_lost_process_is_named(tmp_path):
    with pytest.raises(ArenaError, match=r"bot\.toml"):
        list(process_map(read_manifest, [tmp_path, tmp_path], jobs=2))
    with pytest.raises(MachineFailure, match="-j 1"):
        list(process_map(os._exit, [1, 1], jobs=2))
