"""Prints the median milliseconds from a launch to the open game, for each data folder in turn.

python -m benchmarks.launch LAUNCHES SETTINGS DATA...
"""

import statistics
import subprocess
import sys
import time

# It notes when the game is open and drawn: the devices come straight after.
_PROGRAM = """
import os, sys, time
from companion.cli import main, run
def opened(evening):
    print(time.monotonic(), flush=True)
    os._exit(0)
run._Evening._open_devices = opened
main(["run", "--reader", "rc522", "--config", sys.argv[1], "--data", sys.argv[2]])
"""


def launch_ms(settings: str, data: str) -> float:
    began = time.monotonic()
    opened = subprocess.check_output([sys.executable, "-c", _PROGRAM, settings, data])
    return (float(opened) - began) * 1000


if __name__ == "__main__":
    launches, settings, *folders = sys.argv[1:]
    turns = [[launch_ms(settings, data) for data in folders] for _ in range(int(launches))]
    print(*map(statistics.median, zip(*turns, strict=True)))
