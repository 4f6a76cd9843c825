"""What the screen shows after switching on."""

from companion.sdl import pygame
from tests.boot.machine import wait_for
from tests.boot.twin import SETTINGS

CONSOLE_AMBER = (0xAA, 0x55, 0x00)


def shows_the_splash(machine):
    picture = machine.picture().convert(32)
    return pygame.mask.from_threshold(picture, CONSOLE_AMBER, (1, 1, 1, 255)).count() > 50


def test_first_start_shows_our_name_and_then_the_table_at_the_first_try(
    machine, twin, record_property
):
    machine.switch_on(wait=False)
    wait_for("the splash", lambda: shows_the_splash(machine), rest=0.2)
    twin.wait_for_the_same()
    machine.wait_for_the_table()
    assert machine.service("NRestarts") == "0"
    splash, table = (
        int(machine.service("ActiveEnterTimestampMonotonic", unit)) / 1e6
        for unit in ("companion-splash", "companion")
    )
    memory = machine.run(f"grep VmRSS /proc/{machine.service('MainPID')}/status").split()[1]
    figures = f"splash at {splash:.1f} s, table at {table:.1f} s, {int(memory) // 1024} MiB"
    record_property("First start", figures)
    twin.touch_both("ja")
    twin.touch_both("done")
    assert (twin.view.language, twin.view.notices) == ("ja", ())


def test_a_screen_plugged_in_later_shows_the_table(machine, twin):
    machine.switch_on("video=Virtual-1:d").wait_for_the_table()
    assert "no screen yet" in machine.run("journalctl --boot --unit companion")
    started = machine.service("MainPID")
    machine.run("sleep 25")  # Longer than the watchdog's patience.
    machine.run("echo on > /sys/class/drm/card0-Virtual-1/status")
    twin.wait_for_the_same()
    twin.press_both("menu")
    assert (machine.service("MainPID"), machine.service("NRestarts")) == (started, "0")


def test_a_mistake_in_the_settings_is_on_the_screen_until_it_is_mended(guest, twin):
    guest.run(f"echo 'rotaton = 1' > {SETTINGS}; systemctl restart --no-block companion")
    guest.wait_until("grep -q 'line 1: there is no setting' /dev/vcs1")
    wait_for("the splash", lambda: shows_the_splash(guest))
    guest.run(f": > {SETTINGS}")
    twin.wait_for_the_same()
