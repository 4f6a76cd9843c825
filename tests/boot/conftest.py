"""Each check switches on a machine of its own, on a fresh copy of the installed disk."""

from contextlib import suppress

import pytest

from tests.boot import disks
from tests.boot.machine import Machine
from tests.boot.twin import Twin
from tests.support.process import store_in


@pytest.fixture
def disk():
    return disks.installed()


@pytest.fixture
def machine(disk, tmp_path):
    """Not yet switched on."""
    copy = disks.layer_over(disk, tmp_path / "disk.qcow2")
    with Machine(disks.system(), copy, tmp_path, disks.supplies()) as machine:
        yield machine
        # pytest shows this only for a check that failed.
        with suppress(OSError, ValueError, AssertionError):
            if machine.is_on:
                print(machine.run("journalctl --boot --lines 60 --output short-monotonic"))
    copy.unlink()


@pytest.fixture
def guest(machine):
    return machine.switch_on()


@pytest.fixture
def twin(machine, tmp_path):
    with store_in(tmp_path / "twin") as store, Twin(machine, store, tmp_path / "twin") as twin:
        yield twin


@pytest.fixture
def game(guest, twin):
    """A game of Sheriff, just begun, on both tables."""
    twin.start_game("sheriff", 4)
    twin.give_data()
    return twin


def pytest_terminal_summary(terminalreporter):
    """A worker's own output is not shown, so a check gives its figures to `record_property`."""
    for report in terminalreporter.getreports("passed"):
        for name, figures in report.user_properties:
            terminalreporter.write_line(f"{name}: {figures}")
