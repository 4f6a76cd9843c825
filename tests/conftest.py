import compileall
import gc
import importlib.util
import logging
import os
import shutil
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from companion.text.translation import use_language
from tests.hardware.pcsc_stack import VPCD
from tests.support import by_size, sharing
from tests.support.programs import chromium_path

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
os.environ["PCSCLITE_CSOCK_NAME"] = os.devnull  # No test may reach this machine's own readers.

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=by_size(10, 30, 300),
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

FONT_PACKAGES = {
    "fonts-lato": "Lato-Bold.ttf",
    "fonts-vlgothic": "VL-PGothic-Regular.ttf",
    "fonts-noto-core": "NotoSansDevanagari-Bold.ttf",
    "fonts-noto-color-emoji": "NotoColorEmoji.ttf",
    "fonts-nanum": "NanumBarunGothicBold.ttf",
}
OPTIONAL_PROGRAMS = (
    *("micropython", "systemd-analyze", "chromium", "strace", "Xvfb", "xdotool", "zbarimg"),
    *FONT_PACKAGES,
    "Linux",
    *("pcscd", "pyscard", "nfc-list", "npm", "openscad"),
)
IS_LINUX = sys.platform == "linux"
# These cannot even be imported elsewhere, or test only the Pi's own devices and service.
_FOR_LINUX = (
    *("cli/test_doctor.py", "display/test_keyboard_reader.py", "robustness/test_disk.py"),
    *(
        f"hardware/test_{name}.py"
        for name in ("firmware", "keyboard", "pcsc", "pico_link", "pn532")
    ),
    *(f"system/test_{name}.py" for name in ("hotspot", "installer", "late_window", "service")),
)
collect_ignore = [] if IS_LINUX else list(_FOR_LINUX)
if sys.platform == "win32":
    os.environ["PYTHONUTF8"] = "1"  # For the workers of `pytest -n`: the tests' files are UTF-8.


def is_installed(name):
    if name == "Linux":
        return IS_LINUX
    if name == "chromium":
        return chromium_path()
    if name == "pyscard":
        return importlib.util.find_spec("smartcard")
    if name == "pcscd":  # It needs its virtual reader, and a folder that only root can make.
        has_parts = IS_LINUX and Path(VPCD).exists() and Path("/usr/include/PCSC").exists()
        return has_parts and (os.geteuid() == 0 or Path("/run/pcscd").exists())
    if not name.startswith("fonts-"):
        return shutil.which(os.environ.get(name.upper(), name))
    from companion.display.text.fonts import find_file

    return find_file(FONT_PACKAGES[name], frozenset(FONT_PACKAGES.values()))


def missing_programs():
    """In CI nothing is left out, so a missing program fails its tests."""
    if os.environ.get("CI"):
        return set()
    return {name for name in OPTIONAL_PROGRAMS if not is_installed(name)}


def pytest_configure(config):
    config.addinivalue_line("markers", "needs(*programs): left out where a program is missing")
    config.addinivalue_line("markers", "faulty: the table is expected to log a bug")
    gc.set_threshold(50_000)
    sys.dont_write_bytecode = False  # Or each worker would rewrite every assertion in every run.
    if not hasattr(config, "workerinput"):
        # Where Python keeps no bytecode by itself, each command in a test would compile it anew.
        for package in ("companion", "hardware"):
            compileall.compile_dir(config.rootpath / package, quiet=2)


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since a page's tests wait for much of their time."""
    return (yield) + 1


def pytest_collection_finish():
    """The collector would take an eighth of the time, in looking over all that is kept anyway."""
    gc.freeze()


def pytest_collection_modifyitems(config, items):
    missing = missing_programs()
    left_out = [
        item for item in items if any(missing & set(m.args) for m in item.iter_markers("needs"))
    ]
    config.hook.pytest_deselected(items=left_out)
    items[:] = [item for item in items if item not in left_out]
    # The page's come first, so that they wait while the other workers have something to do.
    items.sort(key=lambda item: not item.nodeid.startswith("tests/web/"))


def pytest_terminal_summary(terminalreporter):
    if missing := missing_programs():
        names = ", ".join(sorted(missing))
        terminalreporter.write_line(f"Left out, because they are not installed: tests of {names}")


@pytest.fixture(scope="session", autouse=True)
def shared_folder(request, tmp_path_factory):
    own = tmp_path_factory.getbasetemp()
    sharing.folder = (own.parent if hasattr(request.config, "workerinput") else own) / "shared"
    sharing.folder.mkdir(exist_ok=True)


@pytest.fixture(scope="session", autouse=True)
def tables_are_forked_in_the_sample():
    if by_size(IS_LINUX, False):
        from tests.support.forked import Forked
        from tests.support.process import LineTable

        LineTable.fork = Forked


@pytest.fixture(autouse=True)
def in_english():
    yield
    use_language("en")


@pytest.fixture(autouse=True)
def no_bug_is_swallowed(request):
    """The table survives a bug by logging it, which must still fail a test."""

    class Raise(logging.Handler):
        def emit(self, record):
            pytest.fail(record.getMessage())

    logger, handler = logging.getLogger("companion"), Raise(logging.ERROR)
    if not request.node.get_closest_marker("faulty"):
        logger.addHandler(handler)
    yield
    logger.removeHandler(handler)
