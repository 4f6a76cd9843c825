"""Prints the least milliseconds that an answer could take, one commit and one flip, as JSON.

python -m benchmarks.floor FOLDER
"""

import json
import sqlite3
import sys
import time
from pathlib import Path

from companion.sdl import pygame

ANSWERS = 500
STEP = "x" * 150


def floor_ms(folder: Path) -> list[float]:
    database = sqlite3.connect(folder / "floor.db", isolation_level=None)
    database.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA wal_autocheckpoint = 200;"
        "CREATE TABLE steps (body TEXT)"
    )
    pygame.display.set_mode((800, 480))
    delays = []
    for _ in range(ANSWERS):
        time.sleep(0.005)
        began = time.monotonic()
        database.execute("INSERT INTO steps VALUES (?)", (STEP,))
        pygame.display.flip()
        delays.append((time.monotonic() - began) * 1000)
    return delays


if __name__ == "__main__":
    print(json.dumps(floor_ms(Path(sys.argv[1]))))
