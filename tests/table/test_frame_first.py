"""The table's own frame comes before anything is worked out for a phone."""

import threading

from companion.display import window as window_module
from companion.display.window import Window
from companion.table.input.station import Station
from companion.table.table import Table
from tests.support.table import PlayedTable


def test_the_table_is_drawn_before_any_phone_is_asked_its_question(monkeypatch):
    done, ask = [], Station.ask
    with PlayedTable.playing("sheriff", 4) as table:
        table.seat_phones(2, 3)

        def publish(update):
            done.append(("published", update.view))
            table._note(update)

        def draw(update):
            done.append(("drawn", update.view))

        table.table = Table(table.session, publish, table.now, draw=draw)
        done.clear()
        monkeypatch.setattr(Station, "ask", lambda self: (done.append(self.seat), ask(self)))
        table.press("apples")
    assert done == [None, ("drawn", table.view), 2, 3, ("published", table.view)]


def shown_from_another_thread():
    """The window, and the thread, which notes how many frames it has when `show` returns."""
    with PlayedTable.at_home() as table:
        window, frames = Window(lambda input_: None), []
    thread = threading.Thread(
        target=lambda: (window.show(table.update), frames.append(window.frames))
    )
    thread.start()
    return window, thread, frames


def test_the_table_waits_for_the_windows_frame(monkeypatch):
    monkeypatch.setattr(window_module, "LONGEST_FRAME_SECONDS", 60)
    window, thread, frames = shown_from_another_thread()
    thread.join(0.05)
    while thread.is_alive():
        window.step()
    window.close()
    assert frames == [1]


def test_a_window_that_is_held_up_does_not_stop_the_table():
    window, thread, frames = shown_from_another_thread()
    thread.join(60)
    window.close()
    assert frames == [0]
