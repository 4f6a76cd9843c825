"""A table that starts with no screen."""

from contextlib import closing

import pytest

from companion.display.opening import NoDisplay
from companion.display.window import Window
from companion.sdl import pygame
from companion.wiring import late_window
from companion.wiring.late_window import LateWindow, is_a_screen_connected
from tests.support.table import PlayedTable


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(late_window, "LOOK_SECONDS", 0.001)


def test_a_screen_that_comes_later_shows_the_latest_view_without_its_stale_sound():
    with PlayedTable.at_home() as table:
        table.press("menu", "settings", "volume")
    *early, late = table.updates
    looks, tries, drawn, heard = [], [], [], []

    def open_window():
        tries.append(len(looks))
        if len(tries) == 1:
            raise NoDisplay("busy")
        window = Window(lambda input_: None)
        window.speaker.play = heard.append
        window.picture.draw = lambda view, *rest, **more: drawn.append(view.question)
        window.run = lambda: (window.step(), waiting.show(late), window.step())
        return window

    with closing(LateWindow(open_window, lambda: looks.append(1) or len(looks) > 2)) as waiting:
        for update in early:
            waiting.show(update)
        waiting.run()
    assert (tries, drawn) == ([3, 4], [early[-1].view.question, late.view.question])
    assert heard == [late.view.cue] == [early[-1].view.cue]
    assert not pygame.display.get_init()


def test_it_stops_while_it_waits():
    looks = []
    waiting = LateWindow(pytest.fail, lambda: looks.append(waiting.stop()))
    waiting.run()
    assert len(looks) == 1


@pytest.mark.parametrize(
    ("status", "may_open", "is_found"),
    [("connected", True, True), ("disconnected", True, False), ("connected", False, False)],
)
def test_a_screen_counts_once_it_is_connected_and_ours_to_open(
    tmp_path, monkeypatch, status, may_open, is_found
):
    (tmp_path / "card1-HDMI-A-1").mkdir()
    (tmp_path / "card1-HDMI-A-1/status").write_text(f"{status}\n")
    monkeypatch.setattr("companion.display.opening.CONNECTORS", tmp_path)
    monkeypatch.setattr("os.access", lambda path, mode: may_open and path == "/dev/dri/card1")
    assert is_a_screen_connected() == is_found
