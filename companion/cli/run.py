"""`companion run`: wires the devices, the table and its screens together."""

import gc
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from companion.errors import Refusal
from companion.games import GAME_IDS
from companion.store.db.folder import claimed
from companion.store.formats.record import Record, read_record
from companion.table.loop import Inbox
from companion.table.session import Session
from companion.text.translation import _, use_language
from companion.view.update import Update
from companion.wiring.devices.listener import InputListener
from companion.wiring.hotspot import Hotspot, installed_network
from companion.wiring.machine import is_clock_set, on_a_pi
from companion.wiring.notify import Notifier
from companion.wiring.phone_service import PhoneService
from companion.wiring.settings import Settings, load_settings
from companion.wiring.stdio import read_lines, write_answer
from companion.wiring.supervisor import Supervisor

if TYPE_CHECKING:
    from companion.display.window import Window
    from companion.wiring.late_window import LateWindow

LONGEST_STOP_SECONDS = 10


class Launch(Struct, frozen=True):
    data: Path
    config: Path | None = None
    reader: Literal["auto", "rc522", "virtual"] = "auto"
    load: Path | None = None
    stdio: bool = False
    web: tuple[str, int] | None = None
    language: str | None = None
    service: bool = False


def run_table(launch: Launch) -> int:
    """Returns the exit status."""
    settings = load_settings(launch.config)
    record = read_record(launch.load) if launch.load else None
    with claimed(launch.data), ExitStack() as running:
        evening = _Evening(launch, settings, record, running)
        return evening.on_the_line() if launch.stdio else evening.in_a_window()


class _Evening:
    def __init__(
        self, launch: Launch, settings: Settings, record: Record | None, running: ExitStack
    ) -> None:
        self._launch = launch
        self._settings = settings
        self._record = record
        self._running = running
        self._is_the_table = launch.service or on_a_pi()
        self._is_virtual = launch.reader == "virtual" or (
            launch.reader == "auto" and not self._is_the_table
        )
        self._inbox = Inbox()
        self._listener = InputListener(self._inbox.send, self._inbox.note_health)
        self._notifier = Notifier()
        self._can_draw: Callable[[str], bool] = lambda text: True
        self._sound_cards: Callable[[], dict[str, str]] = dict
        self._phones = PhoneService(launch.web, self._inbox, launch.data)

    def _open_table(
        self, *own_screens: Callable[[Update], None], may_have_tray: bool = True
    ) -> Supervisor:
        launch, phones = self._launch, self._phones
        self._running.callback(phones.stop)
        print_address = _AddressPrinter(phones.origins)

        def draw(update: Update) -> None:
            for show in own_screens:
                show(update)

        def publish(update: Update) -> None:
            if launch.stdio:
                # First, since a script may kill the table on reading the line.
                supervisor.note_shown()
                write_answer(update)
            elif launch.web:
                print_address(update)
            phones.show(update)

        shut_down = _power_off if self._is_the_table else None
        supervisor = Supervisor(
            launch.data,
            partial(
                Session,
                has_tray=self._is_virtual and may_have_tray,
                web=phones,
                hotspot=self._open_hotspot(),
                shut_down=shut_down,
                can_draw=self._can_draw,
                is_installed=launch.service and not launch.stdio,
                is_clock_set=is_clock_set,
                sound_cards=self._sound_cards,
            ),
            publish,
            language=launch.language,
            guarded=not launch.stdio,
            must_serve=launch.web is not None,
            draw=draw,
        )
        self._running.callback(supervisor.close)
        supervisor.open(self._record)
        return supervisor

    def _open_hotspot(self) -> Hotspot | None:
        launch = self._launch
        network = installed_network(launch.config) if launch.service and not launch.web else None
        if network is None:
            return None
        hotspot = self._running.enter_context(closing(Hotspot(network, self._inbox.refresh)))
        threading.Thread(target=hotspot.run, name="hotspot", daemon=True).start()
        return hotspot

    def _open_devices(self) -> None:
        from companion.wiring.devices.starting import open_devices

        devices = open_devices(self._settings, self._listener, spi=not self._is_virtual)
        self._running.enter_context(devices)

    def _serve(self, supervisor: Supervisor) -> None:
        self._notifier.ready()
        gc.freeze()  # Or a collection now and then would look over all the program, mid-input.
        supervisor.serve(self._inbox, self._notifier)
        self._notifier.stopping()

    def _stop_on_signals(self, stop: Callable[[], None]) -> None:
        """On a thread: a handler may interrupt code that holds the queue's lock, and on Windows
        it would not run while the table waits for an input.
        """
        heard, told = socket.socketpair()
        told.setblocking(False)
        signal.set_wakeup_fd(told.detach())

        def wait() -> None:
            while heard.recv(1):
                stop()

        threading.Thread(target=wait, name="signals", daemon=True).start()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_args: None)

    def on_the_line(self) -> int:
        def listen() -> None:
            # Not sys.stdin, whose lock would stop the interpreter from exiting mid-read.
            try:
                if sys.stdin:
                    with os.fdopen(os.dup(sys.stdin.fileno()), "rb") as source:
                        read_lines(source, self._inbox.send)
            finally:
                self._inbox.close()

        self._stop_on_signals(self._inbox.close)
        # The devices first, so that a card placed after the first line is a tap.
        self._open_devices()
        supervisor = self._open_table()
        threading.Thread(target=listen, name="stdin", daemon=True).start()
        self._serve(supervisor)
        return 0

    def in_a_window(self) -> int:
        from companion.audio.sound_cards import sound_cards
        from companion.display.opening import NoDisplay
        from companion.display.text.glyphs import can_draw
        from companion.display.window import Window

        screen, kit = self._settings.screen, None
        if self._is_virtual:
            from companion.wiring.devices.tray_kit import TrayKit

            kit = self._running.enter_context(closing(TrayKit(self._listener)))
        fullscreen = not self._is_virtual if screen.fullscreen is None else screen.fullscreen
        self._sound_cards = lambda: {card.id: card.name for card in sound_cards()}

        def open_window() -> Window:
            window = Window(self._inbox.send, screen.size, fullscreen, screen.rotation, kit)
            window.speaker.on_health = self._note_sound
            self._inbox.on_send = window.expect_input
            return window

        try:
            window = open_window()
        except NoDisplay as error:
            if self._launch.service:
                return self._until_a_screen_comes(open_window, error)
            return self._without_a_display(error)
        self._running.callback(window.close)
        self._stop_on_signals(window.stop)
        self._can_draw = can_draw
        supervisor = self._open_table(*[kit.show] if kit else [], window.show)
        window.step()
        supervisor.note_shown()
        self._open_devices()
        return self._beside(window, supervisor)

    def _note_sound(self, works: bool) -> None:
        self._inbox.note_health("sound", "ok" if works else "deaf")

    def _until_a_screen_comes(self, open_window: Callable[[], "Window"], cause: Exception) -> int:
        from companion.wiring.late_window import LateWindow

        print(f"There is no screen yet ({cause}). The table runs, and waits for one.", flush=True)
        window = self._running.enter_context(closing(LateWindow(open_window)))
        self._stop_on_signals(window.stop)
        self._can_draw = window.can_draw
        supervisor = self._open_table(window.show)
        self._open_devices()
        return self._beside(window, supervisor)

    def _beside(self, window: "Window | LateWindow", supervisor: Supervisor) -> int:
        """The window keeps the main thread, so a slow disk never freezes the picture."""
        has_ended_well = threading.Event()

        def serve() -> None:
            try:
                self._serve(supervisor)
                has_ended_well.set()
            finally:
                window.stop()

        table = threading.Thread(target=serve, name="table", daemon=True)
        table.start()
        try:
            window.run()
        finally:
            self._inbox.close()
            table.join(LONGEST_STOP_SECONDS)
        return 0 if has_ended_well.is_set() else 1

    def _without_a_display(self, cause: Exception) -> int:
        launch = self._launch
        if launch.web:
            print(f"There is no display ({cause}), so only phones show the table.", file=sys.stderr)
            self._stop_on_signals(self._inbox.close)
            self._open_devices()
            self._serve(self._open_table(may_have_tray=False))
            return 0
        if not self._is_virtual or launch.load:
            advice = "`companion doctor` says how to mend it."
            print(f"companion: there is no display ({cause}). {advice}", file=sys.stderr)
            return 1
        from companion.cli.demo import demo_record
        from companion.cli.printing import play_text

        use_language(launch.language or "en")
        print(f"There is no display ({cause}), so here are the demos as text.")
        for game_id in GAME_IDS:
            print(f"\n{play_text(demo_record(game_id, players=4, seed=1))}")
        print("\nThere is no display. Run this on a desktop to play, or script it with --stdio.")
        return 0


class _AddressPrinter:
    def __init__(self, origins: Callable[[], dict[str, str]]) -> None:
        self._origins = origins
        self._printed: str | None = None

    def __call__(self, update: Update) -> None:
        if update.host == self._printed:
            return
        self._printed = update.host
        if update.host is None:
            print("Phones are off. Start the table again to get new addresses.", flush=True)
            return
        from companion.table.screens.settings.network import what_to_check
        from companion.web.codes import print_code

        print(f"Phones join at {update.web}")
        print(f"To be the whole table, scan this code or open {update.host}")
        print_code(update.host, sys.stdout)
        print(_("If the code does not open, check these"))
        for line in what_to_check(update.host).lines:
            print(f"  {line.text}  {line.detail}")
        for origin, adapter in self._origins().items():
            if not update.host.startswith(f"{origin}/"):
                option = f"--web {origin.removeprefix('http://')}"
                print(" ", _("Another address?"), f" {option} ({adapter})")
        sys.stdout.flush()


def _power_off() -> None:
    import subprocess

    try:
        subprocess.run(["systemctl", "poweroff"], check=True, timeout=LONGEST_STOP_SECONDS)
    except (OSError, subprocess.SubprocessError) as error:
        raise Refusal(_("The Pi would not shut down. Every move is saved.")) from error
