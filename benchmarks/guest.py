"""The table's speed and memory in the boot test's emulated machine, by that machine's own clock.

    python -m benchmarks.guest [delay] [phones] [launch] [memory]

It needs what `make boot` needs, and takes about half an hour once its disks are built.
"""

import json
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from benchmarks import plays
from benchmarks.table import PAUSE_SECONDS, USUAL_ROUNDS, WEB, WINDOWED, by_touch, spread
from companion.store.db.files import FILE_NAME
from tests.boot import disks
from tests.boot.archive import output_of
from tests.boot.machine import Machine
from tests.boot.twin import DATA

PYTHON = "/opt/tabletop-companion/current/bin/python"
SETTINGS = "/etc/tabletop-companion/settings.toml"
LAUNCHES = 3
GAMES_FOR_MEMORY = 10


class Guest:
    """Its data is on ext4 in memory, so that no wait for the host's own disk is counted."""

    def __init__(self, machine: Machine, scratch: Path) -> None:
        self.machine, self._scratch = machine, scratch
        machine.wait_for_the_table()
        machine.run(
            "systemctl stop companion; mkdir -p /opt/benchmarks /bench; modprobe brd rd_size=32768"
        )
        for name in ("probe.py", "socket_phone.py", "launch.py", "floor.py"):
            machine.write(f"/opt/benchmarks/{name}", Path(__file__).with_name(name).read_bytes())

    def give_data(self, **state: object) -> None:
        """As `plays.prepare` makes it."""
        files, disk = Path(tempfile.mkdtemp(dir=self._scratch)), self._scratch / "data.ext4"
        plays.prepare(files / "data", **state)
        (files / "screen.toml").write_text(WINDOWED)
        disk.unlink(missing_ok=True)
        output_of("/sbin/mke2fs", "-q", "-t", "ext4", "-b", "4096", "-d", files, disk, "32M")
        shutil.rmtree(files)
        self.machine.run("! mountpoint -q /bench || umount /bench")
        self.machine.write("/dev/ram0", disk.read_bytes())
        self.machine.run("mount -o noatime,noinit_itable /dev/ram0 /bench")

    def run(self, benchmark: str) -> str:
        drivers = "SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy PYTHONHASHSEED=0"
        return self.machine.run(f"cd /opt; {drivers} {PYTHON} -m benchmarks.{benchmark}")

    def probe(self, lines: list[str], *options: str, **state: object) -> dict:
        self.give_data(**state)
        self.machine.write("/bench/script.txt", "\n".join(lines).encode())
        places = "--data /bench/data --config /bench/screen.toml"
        self.run(f"probe /bench/script.txt {PAUSE_SECONDS} 0 {places} {' '.join(options)}")
        return json.loads(self.machine.read("/bench/script.json"))


def delay(guest: Guest) -> None:
    lines = plays.evening(len(plays.GAME_IDS))
    pressed, touched = guest.probe(lines), guest.probe(by_touch(lines))
    print("Buttons and cards:", spread(pressed["keys"]))
    print("Touches, with their wait in SDL's queue:", spread(touched["touches"]))
    print("All inputs:", spread([*pressed["keys"], *touched["keys"], *touched["touches"]]))
    print("One commit and one flip:", spread(json.loads(guest.run("floor /bench"))))


def phones(guest: Guest) -> None:
    alone, watched, on_phones = [], [], []
    for game in plays.GAMES_FOR_SIX:
        seating, at_the_table, by_phones = plays.game_of_six(game)
        alone += guest.probe(at_the_table, six_play=game)["keys"]
        found = guest.probe([*seating, *at_the_table], *WEB, six_play=game)
        watched += found["keys"][-len(at_the_table) :]
        on_phones += guest.probe([*seating, *by_phones], *WEB, six_play=game)["phones to phones"]
    growth = statistics.median(watched) / statistics.median(alone) - 1
    print("The table, phones off:", spread(alone))
    print("The table, six phones:", spread(watched), f"{growth:+.1%}")
    print("A phone's input to the last of six:", spread(on_phones))


def launch(guest: Guest) -> None:
    guest.give_data(rounds_played=USUAL_ROUNDS)
    ms = float(guest.run(f"launch {LAUNCHES} /bench/screen.toml /bench/data"))
    print(f"Launch to the open game: {ms:.0f} ms")


def memory(guest: Guest) -> None:
    """The installed service itself, drawing through KMSDRM and Mesa, with the probe in it."""
    machine, script = guest.machine, DATA / "script.txt"
    guest.give_data()
    machine.run(f"rm -rf {DATA}; mkdir {DATA}; cp /bench/data/{FILE_NAME} {DATA}")
    machine.write(script, "\n".join(plays.evening(GAMES_FOR_MEMORY, with_phones=True)).encode())
    options = f"--service --data {DATA} --config {SETTINGS} {' '.join(WEB)}"
    changes = (
        f"[Service]\nExecStart=\nExecStart={PYTHON} -m benchmarks.probe {script} 0 0 {options}\n"
        "Environment=PYTHONPATH=/opt\nRestart=no\n"
    )
    machine.run(f"chown -R companion: {DATA}; mkdir -p /run/systemd/system/companion.service.d")
    machine.write("/run/systemd/system/companion.service.d/probe.conf", changes.encode())
    machine.run("systemctl daemon-reload; systemctl start --wait companion")
    found = json.loads(machine.read(script.with_suffix(".json")))
    print("MiB resident in the service after each game:", *(f"{m:.1f}" for m in found["memory"]))
    print(f"  {found['peak']:.1f} at most. In the end {found['files']:.1f} are copies of files.")


def main() -> None:
    parts = {part.__name__: part for part in (delay, phones, launch, memory)}
    for part in (parts[name] for name in sys.argv[1:] or parts):
        with tempfile.TemporaryDirectory() as name:
            scratch = Path(name)
            disk = disks.layer_over(disks.installed(), scratch / "disk.qcow2")
            # The service waits for the host's disk, and a clock that leapt would time it out.
            skips = part is not memory
            with Machine(disks.system(), disk, scratch, skips_idle_time=skips) as machine:
                part(Guest(machine.switch_on(), scratch))


if __name__ == "__main__":
    main()
