"""The real `companion run`, in its own process, with a thread that feeds it and takes notes.

    python -m benchmarks.probe SCRIPT PAUSE_SECONDS IDLE_SECONDS [OPTION OF `run`...]

A line of the script is one of the line interface, or "touch KEY", "join PHONE NAME",
"phone PHONE KEY", or "#" to note the memory. The reader is polled on a bus that answers from
memory, and the buttons are on mock pins. It imports nothing that would add to the memory being
measured.
"""

import itertools
import json
import os
import sys
import threading
import time
import types
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from benchmarks.socket_phone import SocketPhone
from companion.cli import main, run
from companion.display.panels.parts import Spot
from companion.display.window import KEEN_PUMP_SECONDS, Window
from companion.sdl import pygame
from companion.table.input.guards import Pace
from companion.wiring.stdio import parse_line
from hardware import buttons

_STATUS = Path("/proc/self/status")
_EMPTY_FIELD = {0x37: 0x92, 0x04: 0x01, 0x2B: 0xA9, 0x14: 0x83}


class _SpiDev:
    def open(self, bus: int, device: int) -> None:
        self._replies = {
            0x80 | register << 1: [0, value] for register, value in _EMPTY_FIELD.items()
        }

    def xfer2(self, data: list[int]) -> list[int]:
        return self._replies.get(data[0], data)

    def close(self) -> None:
        del self._replies


def _mock_pins() -> object:
    return buttons.import_gpiozero("pins.mock").MockFactory()


def resident_mb(measure: str = "VmRSS") -> float:
    """In MiB, as top shows it. Shared libraries count too. VmHWM is the most that it has been."""
    return int(_STATUS.read_text().partition(f"{measure}:")[2].split()[0]) / 2**10


class Probe:
    def __init__(self, script: Path, pause: float, idle: float) -> None:
        self._script, self._pause, self._idle = script, pause, idle
        self._notes: dict[str, list[float]] = defaultdict(list)
        self._phones: dict[str, SocketPhone] = {}
        self._shown = threading.Event()
        self._shown_at = 0.0
        self._between_frames = threading.Lock()
        self._phases = itertools.count(step=0.618)
        show, draw, serve = Window.show, Window._draw, run._Evening._serve

        def showing(window: Window, update: object) -> None:
            self._window, self._update = window, update
            show(window, update)

        def drawing(window: Window, *view_and_moment: object) -> None:
            with self._between_frames:
                draw(window, *view_and_moment)
            if self._is_drawn():
                self._is_drawn, self._shown_at = lambda: False, time.monotonic()
                self._shown.set()

        def serving(evening: run._Evening, supervisor: object) -> None:
            self._send = evening._inbox.send
            threading.Thread(target=self._measure, daemon=True).start()
            serve(evening, supervisor)

        self._is_drawn = lambda: False
        Window.show, Window._draw, run._Evening._serve = showing, drawing, serving

    def _time(self, kind: str, act: Callable[[], object]) -> None:
        """From `act` to the end of the first frame that shows it, and to the last phone's View."""
        time.sleep(self._pause)
        window, view = self._window, self._window._view
        self._shown.clear()
        self._is_drawn, began = lambda: window._view is not view, time.monotonic()
        act()
        assert self._shown.wait(60), "an input changed nothing"
        assert not self._update.refused, self._update.refused
        for phone in self._phones.values():
            phone.read_until(began)
        if self._pause:  # Or the notes would add to the memory.
            self._notes[kind].append((self._shown_at - began) * 1000)
            self._notes[f"{kind} to phones"].append((time.monotonic() - began) * 1000)

    def _touch(self, key: str) -> None:
        """The touch joins SDL's queue at any moment of the window's polling."""
        box = next(spot.box for spot in self._spots() if spot.key == key)
        event = pygame.event.Event(
            pygame.MOUSEBUTTONDOWN, button=1, pos=(box.cx, box.cy), touch=False
        )
        time.sleep(next(self._phases) % 1 * KEEN_PUMP_SECONDS)
        self._time("touches", lambda: pygame.event.post(event))

    def _touch_label(self, key: str) -> None:
        """Before that, it types a digit on any pad, and takes it back."""
        if any(spot.key == "digit-7" for spot in self._spots()):
            self._touch("digit-7")
            self._touch("undo")
        places = {each.id: str(n) for n, each in enumerate(self._window._view.keys, 1) if each}
        self._touch(places.get(key, key))

    def _spots(self) -> list[Spot]:
        """Asked between two frames, since the window's thread rebuilds them in each."""
        with self._between_frames:
            return list(self._window.picture.spots)

    def _follow(self, line: str) -> None:
        match line.split():
            case ["#"]:
                self._notes["memory"].append(resident_mb())
            case ["touch", key]:
                self._touch_label(key)
            case ["join", phone, name]:
                self._phones[phone] = SocketPhone(self._update.web)
                self._time("joins", lambda: self._phones[phone].post("join", name=name))
            case ["phone", phone, key]:
                question = self._phones[phone].question
                self._time(
                    "phones", lambda: self._phones[phone].post("press", key=key, question=question)
                )
            case _:
                self._time("keys", lambda: self._send(parse_line(line.encode(), time.monotonic())))

    def _measure(self) -> None:
        while not self._window._warm_up.is_done:
            time.sleep(0.1)
        with self._script.open() as lines:
            for line in lines:
                self._follow(line)
        time.sleep(1)
        frames, began = self._window.frames, time.process_time()
        time.sleep(self._idle)
        rest = {
            "pygame": pygame.version.ver,
            "idle": (time.process_time() - began) / (self._idle or 1) * 100,
            "idle_frames": self._window.frames - frames,
            "peak": resident_mb("VmHWM"),
            "files": resident_mb("RssFile"),
        }
        self._script.with_suffix(".json").write_text(json.dumps(self._notes | rest))
        self._window.stop()


if __name__ == "__main__":
    sys.modules["spidev"] = types.SimpleNamespace(SpiDev=_SpiDev)
    buttons.lgpio_factory = _mock_pins
    # A script is far quicker than players, whom the guards against haste are for.
    Pace.__init__ = lambda self, enabled, init=Pace.__init__: init(self, False)
    threading.excepthook = lambda failure: (sys.__excepthook__(*failure[:3]), os._exit(1))
    Probe(Path(sys.argv[1]), float(sys.argv[2]), float(sys.argv[3]))
    main(["run", "--reader", "rc522", *sys.argv[4:]])
