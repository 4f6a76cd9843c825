"""Stands in for the window until a screen is plugged in, or its driver has loaded."""

import os
import threading
from collections.abc import Callable

from companion.display.opening import NoDisplay, connected_card
from companion.display.text.glyphs import can_draw
from companion.display.window import Window
from companion.sdl import pygame
from companion.view.update import Update, silenced

LOOK_SECONDS = 0.5
LONGEST_REST_SECONDS = 8.0


def is_a_screen_connected() -> bool:
    """The card's device appears a moment before udev lets the service open it."""
    card = connected_card()
    return card is not None and os.access(f"/dev/dri/card{card}", os.R_OK | os.W_OK)


class LateWindow:
    """`run` and `close` belong to the main thread; any may call the rest."""

    def __init__(
        self,
        open_window: Callable[[], Window],
        is_connected: Callable[[], bool] = is_a_screen_connected,
    ) -> None:
        self._open_window = open_window
        self._is_connected = is_connected
        self._stopping = threading.Event()
        self._lock = threading.RLock()
        self._window: Window | None = None
        self._latest: Update | None = None

    def show(self, update: Update) -> None:
        with self._lock:
            self._latest, window = update, self._window
        if window:
            window.show(update)

    def can_draw(self, text: str) -> bool:
        return self._window is None or can_draw(text)

    def stop(self) -> None:
        with self._lock:
            self._stopping.set()
            if self._window:
                self._window.stop()

    def close(self) -> None:
        if self._window:
            self._window.close()

    def run(self) -> None:
        rest = LOOK_SECONDS
        while not self._stopping.wait(rest):
            if not self._is_connected():
                rest = LOOK_SECONDS
                continue
            try:
                window = self._open_window()
            except NoDisplay:
                pygame.display.quit()  # Or SDL would keep the screens that it saw this time.
                # A desktop may hold the screen for hours, and each try loads the graphics driver.
                rest = min(rest * 2, LONGEST_REST_SECONDS)
            else:
                return self._hand_over(window)
        return None

    def _hand_over(self, window: Window) -> None:
        with self._lock:
            if self._latest:
                window.show(silenced(self._latest))
            self._window = window
        if not self._stopping.is_set():
            window.run()
