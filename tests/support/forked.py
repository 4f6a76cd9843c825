"""A table's process that is forked from one which has imported the program already.

Importing takes three quarters of a start. All that follows is the same: the command runs in a
process of its own, on real pipes, and is really killed.
"""

import gc
import multiprocessing
import os
import sys
from contextlib import suppress

import companion.cli.run
import companion.web.server
import companion.wiring.owners_data
from companion.games import GAME_IDS, load_game

for _game in GAME_IDS:
    load_game(_game)


class Forked:
    """As much of `subprocess.Popen` as a `LineTable` needs."""

    def __init__(self, args):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload([__name__])
        (its_in, to_it), (from_it, its_out) = context.Pipe(False), context.Pipe(False)
        with its_in, to_it, from_it, its_out:
            self._process = context.Process(
                target=_run, args=(args, dict(os.environ), its_in, its_out), daemon=True
            )
            self._process.start()
            self.stdin = os.fdopen(os.dup(to_it.fileno()), "wb")
            self.stdout = os.fdopen(os.dup(from_it.fileno()), "rb")
        self.pid, self.kill = self._process.pid, self._process.kill

    def communicate(self):
        self._process.join()
        self.stdout.close()
        with suppress(BrokenPipeError):
            self.stdin.close()


def _run(args, environment, stdin, stdout):
    gc.freeze()
    os.environ.clear()
    os.environ.update(environment)
    os.dup2(stdin.fileno(), 0)
    os.dup2(stdout.fileno(), 1)
    sys.stdin, sys.stdout = os.fdopen(0), os.fdopen(1, "w", closefd=False)
    companion.cli.main(args, prog_name="companion")
