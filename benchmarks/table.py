"""The table's delay, idle load, memory and launch, at 800x480 on SDL's dummy drivers.

    python -m benchmarks.table [delay] [memory] [launch] [growth] [marathon]

With no argument it runs all but the marathon, which takes a quarter of an hour.
For the memory on Debian's pygame, run it from a venv that has the system's site packages.
"""

import compileall
import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks import plays

PAUSE_SECONDS = 0.05
LAUNCHES = 61
USUAL_ROUNDS = 8
GAMES_NOTED = (10, 50, 100, 200)
MARATHON_GAMES = 1000
WINDOWED = "[screen]\nfullscreen = false\n"
WEB = ("--web", "127.0.0.1:0")

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")


def probe(data: Path, lines: list[str], pause: float, *options: str, idle: float = 0) -> dict:
    script, settings = data.with_name("script.txt"), data.with_name("screen.toml")
    script.write_text("\n".join(lines))
    settings.write_text(WINDOWED)
    _run("probe", script, pause, idle, "--data", data, "--config", settings, *options)
    return json.loads(script.with_suffix(".json").read_text())


def _run(benchmark: str, *arguments: object) -> bytes:
    command = [sys.executable, "-m", f"benchmarks.{benchmark}", *map(str, arguments)]
    return subprocess.check_output(command)


def by_touch(lines: list[str]) -> list[str]:
    return [line.replace("press ", "touch ") for line in lines]


def spread(delays: list[float]) -> str:
    median, p99 = statistics.median(delays), statistics.quantiles(delays, n=100)[98]
    return f"median {median:.2f} ms, 99th percentile {p99:.2f} ms ({len(delays)} samples)"


def delay(folder: Path) -> None:
    lines = [*plays.evening(6), "press sheriff", "press players-4", "press start"]
    pressed = probe(plays.prepare(folder / "pressed"), lines, PAUSE_SECONDS, idle=20)
    touched = probe(plays.prepare(folder / "touched"), by_touch(lines), PAUSE_SECONDS, idle=20)
    print("Button or card to disk, frame and sound:", spread(pressed["keys"]))
    print("Touch to the same, with its wait in SDL's queue:", spread(touched["touches"]))
    print("All inputs:", spread([*pressed["keys"], *touched["keys"], *touched["touches"]]))
    print("One commit and one flip:", spread(json.loads(_run("floor", folder))))
    for name, found in (("Idle", pressed), ("Idle just after a touch", touched)):
        print(f"{name}: {found['idle']:.2f}% of a core, {found['idle_frames']} frames drawn")


def memory(folder: Path) -> None:
    found = probe(plays.prepare(folder / "data"), plays.evening(GAMES_NOTED[-1]), pause=0)
    noted = (f"{found['memory'][game - 1]:.1f} after game {game}" for game in GAMES_NOTED)
    print(f"MiB resident on pygame {found['pygame']}:", *noted, sep="\n  ")
    print(f"  {found['peak']:.1f} at most")


def marathon(folder: Path) -> None:
    found = probe(plays.prepare(folder / "data"), plays.evening(MARATHON_GAMES), pause=0)
    hundreds = (found["memory"][first : first + 100] for first in range(0, MARATHON_GAMES, 100))
    print("Mean MiB in each hundred games:", *(f"{statistics.mean(h):.2f}" for h in hundreds))
    print(f"  {found['peak']:.1f} at most")


def launch_ms(folder: Path, *data_folders: Path) -> list[float]:
    for package in ("companion", "hardware", "sounds"):
        compileall.compile_dir(package, quiet=1)  # As pip does when it installs them.
    (settings := folder / "screen.toml").write_text(WINDOWED)
    return [float(ms) for ms in _run("launch", LAUNCHES, settings, *data_folders).split()]


def launch(folder: Path) -> None:
    (ms,) = launch_ms(folder, plays.prepare(folder / "data", USUAL_ROUNDS))
    print(f"Launch to the open game: {ms:.0f} ms")


def growth(folder: Path) -> None:
    tables = {
        "usual": plays.prepare(folder / "usual", USUAL_ROUNDS),
        "10,000 games stored": plays.prepare(folder / "stored", USUAL_ROUNDS, 10_000),
        "ten times as long": plays.prepare(folder / "long", 10 * USUAL_ROUNDS),
    }
    lines = [line for number in range(8) for line in plays.sheriff_round(number)]
    rows = {}
    launches = launch_ms(folder, *tables.values())
    for (name, data), ms in zip(tables.items(), launches, strict=True):
        script = [*lines, *["press undo"] * len(lines)]
        delays = probe(data, script, PAUSE_SECONDS)["keys"]
        rows[name] = (*map(statistics.median, (delays[: len(lines)], delays[len(lines) :])), ms)
    for name, row in rows.items():
        cells = zip(("input", "undo", "launch"), row, rows["usual"], strict=True)
        print(
            f"{name}:", ", ".join(f"{k} {ms:.2f} ms ({ms / usual:.2f}x)" for k, ms, usual in cells)
        )


if __name__ == "__main__":
    usual = {part.__name__: part for part in (delay, memory, launch, growth)}
    parts = usual | {"marathon": marathon}
    for name in sys.argv[1:] or usual:
        # Not the temporary folder, which is often in memory, where a sync costs nothing.
        with tempfile.TemporaryDirectory(prefix=".bench-", dir=".") as scratch:
            parts[name](Path(scratch).absolute())
