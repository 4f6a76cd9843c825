"""The window, or the whole screen. It draws only when something has changed."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence

from msgspec.structs import astuple

from companion.audio.speaker import Conductor, Speaker
from companion.bugs import report_bug
from companion.display.draw.geometry import DESIGN_SIZE
from companion.display.frame.picture import Picture
from companion.display.input.controls import WindowInput
from companion.display.input.keyboard_reader import BurstFilter
from companion.display.opening import CONSOLE_DRIVER, NoDisplay, open_display, within_the_desktop
from companion.display.text.warming import WarmUp
from companion.display.tray import KIT_SIZE, SCREEN, Kit, Tray
from companion.sdl import pygame
from companion.view.inputs import Input
from companion.view.update import Update
from companion.view.view import View

PUMP_SECONDS = 1 / 25
"""How often to look for touches and keys. pygame.event.wait would look every millisecond."""
KEEN_PUMP_SECONDS = 1 / 250
KEEN_FOR_SECONDS = 300
"""After a touch, the next is looked for more often. A table with only buttons is spared that."""
WARM_UP_REST_SECONDS = 0.002
ANSWER_SECONDS = 0.03
"""For this long, animation and the warm-up leave the processor to the table: after an input, and
after its frame if there are phones to tell."""
LONGEST_FRAME_SECONDS = 0.1
"""The table waits no longer for a window that is held up, as Windows does while one is dragged."""


class Window:
    """Any thread may call `show`, `expect_input` and `stop`; the rest belongs to the main one."""

    def __init__(
        self,
        send: Callable[[Input], None],
        size: tuple[int, int] | None = None,
        fullscreen: bool = False,
        rotation: int = 0,
        kit: Kit | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._keyboard_reader = BurstFilter(send)
        self._controls = WindowInput(send, clock, has_pointer=not fullscreen or kit is not None)
        self._rotation = rotation
        self._clock = clock
        self._tray = Tray(kit) if kit else None
        self._updates: deque[tuple[Update, threading.Lock]] = deque()
        """Each with a lock, which is released once it is drawn."""
        self._news = threading.Event()
        self._is_stopping = False
        self._view: View | None = None
        self._shown_at = 0.0
        self._keen_until = self._answer_due = -math.inf
        self._faults: set[type[Exception]] = set()
        self.frames = 0
        self._is_console = open_display().lower() == CONSOLE_DRIVER
        usual = KIT_SIZE if kit else DESIGN_SIZE
        usual = usual[::-1] if rotation % 180 else usual
        try:
            if fullscreen:
                pygame.display.set_mode(size or (0, 0), pygame.FULLSCREEN)
            else:
                pygame.display.set_mode(size or within_the_desktop(usual), pygame.RESIZABLE)
        except pygame.error as error:
            raise NoDisplay(str(error)) from error
        pygame.display.set_caption("Tabletop Companion")
        pygame.mouse.set_visible(not fullscreen or kit is not None)
        self.speaker = Speaker(clock)
        self._conductor = Conductor(lambda cue: self.speaker.play(cue))
        self._lay_out()

    def show(self, update: Update) -> None:
        """Any other thread waits for the frame, so that its own work cannot delay that."""
        undrawn = threading.Lock()
        undrawn.acquire()
        self._updates.append((update, undrawn))
        self._news.set()
        if threading.current_thread() is not threading.main_thread():
            undrawn.acquire(timeout=LONGEST_FRAME_SECONDS)

    def expect_input(self) -> None:
        self._answer_due = self._clock() + ANSWER_SECONDS
        if self.speaker.expect():
            self._news.set()

    def stop(self) -> None:
        self._is_stopping = True
        self._news.set()

    def close(self) -> None:
        self.speaker.close()
        pygame.display.quit()

    def run(self) -> None:
        while not self._is_stopping:
            self.step(self._wait())

    def _wait(self) -> list[pygame.event.Event]:
        """Until there is something to do. Returns the events that ended the wait, if any did."""
        now = self._clock()
        due = min(
            self._next_frame,
            self._conductor.next_cue,
            self._keyboard_reader.due,
            now + PUMP_SECONDS,
        )
        pump = KEEN_PUMP_SECONDS if now < self._keen_until else PUMP_SECONDS
        if not self._warm_up.is_done:
            pump = WARM_UP_REST_SECONDS
        while not self._news.wait(min(max(due - now, 0), pump)) and (now := self._clock()) < due:
            if events := pygame.event.get():
                return events
            if now >= self._answer_due:
                self._warm_up.step()
        return []

    @property
    def _next_frame(self) -> float:
        return max(self.picture.motion.next_frame, self._answer_due)

    def step(self, events: Sequence[pygame.event.Event] = ()) -> None:
        self._news.clear()
        for event in self._keyboard_reader.sift([*events, *pygame.event.get()], self._clock()):
            self._handle(event)
        now = self._clock()
        updates = [self._updates.popleft() for _ in range(len(self._updates))]
        for update, _undrawn in updates:
            self._view, self._shown_at, self._is_stale = update.view, now, True
            self._answer_due = -math.inf
            self._controls.follow(update)
            self.speaker.volume = update.volume
            self.speaker.choose(update.sound_card)
            self._conductor.follow(update.view, now)
            if self._tray:
                self._tray.stock(update.deck)
        self._conductor.advance(now)
        is_tray_stale = self._tray is not None and self._tray.is_stale
        if self._view and (self._is_stale or is_tray_stale or now >= self._next_frame):
            self._draw(self._view, now)
        for update, undrawn in updates:
            if update.web:
                self._answer_due = self._clock() + ANSWER_SECONDS
            undrawn.release()
        self.speaker.tend(self._conductor.next_cue)

    def _lay_out(self) -> None:
        display = pygame.display.get_surface()
        width, height = (max(side, 1) for side in display.get_size())
        upright = (height, width) if self._rotation % 180 else (width, height)
        self._page = pygame.Surface(upright, 0, display) if self._rotation else display
        self._screen_area = self._page.get_rect()
        if self._tray:
            scale = min(upright[0] / KIT_SIZE[0], upright[1] / KIT_SIZE[1])
            area = pygame.Rect([math.ceil(side * scale) for side in astuple(SCREEN)])
            self._screen_area, self._tray.is_stale = area.clip(self._screen_area), True
        self.picture = Picture(self._page.subsurface(self._screen_area))
        self._warm_up = WarmUp(self.picture.scale)
        self._is_stale = True

    def _draw(self, view: View, now: float) -> None:
        picture, afresh = self.picture, self._tray is not None and self._tray.is_stale
        if self._tray and afresh:
            try:
                self._tray.draw(self._page, picture.scale, picture.sprites)
            except Exception as error:
                self._note_fault(error)
        try:
            picture.draw(view, now, now - self._shown_at, self._controls.mode, afresh=afresh)
        except Exception as error:
            self._note_fault(error)
            picture.draw_plain(view, now, now - self._shown_at)
        if self._rotation:
            turned = pygame.transform.rotate(self._page, -self._rotation)
            pygame.display.get_surface().blit(turned, (0, 0))
        pygame.display.flip()
        self._is_stale = False
        self.frames += 1

    def _note_fault(self, error: Exception) -> None:
        """Once for each kind, since a fault comes back with every frame."""
        if type(error) not in self._faults:
            self._faults.add(type(error))
            report_bug(error)

    def _upright(self, position: tuple[int, int]) -> tuple[int, int]:
        (x, y), (width, height) = position, self._page.get_size()
        turns = {
            90: (y, height - 1 - x),
            180: (width - 1 - x, height - 1 - y),
            270: (width - 1 - y, x),
        }
        return turns.get(self._rotation, position)

    def _handle(self, event: pygame.event.Event) -> None:
        match event.type:
            case pygame.QUIT:
                self.stop()
            case pygame.VIDEORESIZE | pygame.WINDOWSIZECHANGED:
                self._lay_out()
            case pygame.AUDIODEVICEREMOVED if not event.iscapture:
                self.speaker.close()  # The next cue opens whichever card is left.
            case pygame.WINDOWEXPOSED:
                self._is_stale = True
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                if not (self._is_console and event.touch):
                    self._touch(*self._upright(event.pos))
            case pygame.FINGERDOWN if self._is_console:
                # Only on a desktop is SDL sure to report a touch as a click too.
                width, height = pygame.display.get_surface().get_size()
                self._touch(*self._upright((int(event.x * width), int(event.y * height))))
            case pygame.MOUSEMOTION if self._tray:
                self._tray.point(*self._upright(event.pos))
            case pygame.MOUSEWHEEL if self._tray:
                self._tray.scroll(-event.y)
            case pygame.TEXTINPUT:
                self._controls.text(event.text)
            case pygame.KEYDOWN:
                self._is_stale |= self._controls.key(event)

    def _touch(self, x: int, y: int) -> None:
        area, picture = self._screen_area, self.picture
        self._keen_until = self._clock() + KEEN_FOR_SECONDS
        if area.collidepoint(x, y):
            point = (x - area.x) / picture.scale, (y - area.y) / picture.scale
            self._is_stale |= self._controls.touch(picture.spots, point)
        elif self._tray:
            self._tray.click(x, y)
