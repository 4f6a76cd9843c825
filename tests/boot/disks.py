"""The guest's disks. Each is built once, and kept in the cache under a digest of its sources."""

import hashlib
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from functools import cache, partial
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from tests.boot.archive import Archive, output_of, write_repository
from tests.boot.machine import Machine, emulator

HERE = Path(__file__).parent
PROJECT = HERE.parents[1]
CACHE = user_cache_path("tabletop-companion-boot")
RELEASES = {"0.1": "3af116b", "0.2": "ebc3a29"}
"""Each earlier release's commit, by the name of its folder in tests/fixtures."""
SHIPPED = ("companion", "hardware", "sounds", "systemd", "pyproject.toml", "README.md")
MOUNT = "mountpoint -q /mnt || mount -o ro /dev/vdb /mnt"


def digest_of(*sources):
    parts = (each.read_bytes() if isinstance(each, Path) else each.encode() for each in sources)
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:12]


def cached(kind, digest, build):
    """Only the latest of each kind is kept, and only once it is whole."""
    folder = CACHE / f"{kind}-{digest}"
    with FileLock(CACHE / f"{kind}.lock"):  # Another worker may be building it.
        if not (folder / "whole").exists():
            for stale in CACHE.glob(f"{kind}-*"):
                shutil.rmtree(stale)
            folder.mkdir()
            print(f"Building {folder}", flush=True)
            build(folder)
            (folder / "whole").touch()
    return folder


def layer_over(disk, path):
    """A disk that starts as a copy of another, and leaves it unchanged."""
    kind = "qcow2" if disk.suffix == ".qcow2" else "raw"
    output_of("qemu-img", "create", "-f", "qcow2", "-F", kind, "-b", disk, path)
    return path


@cache
def system():
    """Debian, with its kernel and initrd."""

    def build(folder):
        output_of("fakeroot", sys.executable, "-m", "tests.boot.image", folder, cwd=PROJECT)
        log = folder / "console.log"
        disk = f"file={folder}/disk,format=raw,if=virtio,cache=unsafe"
        first_boot = emulator(folder, "first=/boot-test/configure")
        subprocess.run([*first_boot, "-drive", disk, "-serial", f"file:{log}"], check=True)
        assert "The guest is configured." in log.read_text(errors="replace"), f"see {log}"

    return cached("system", digest_of(HERE / "image.py", *sorted(HERE.glob("guest/*"))), build)


def _required_by(tree):
    project = tomllib.loads((tree / "pyproject.toml").read_text())
    wanted = [*project["project"]["dependencies"], *project["build-system"]["requires"]]
    return [each for each in wanted if not each.startswith("pygame")]


def _download_wheels(wanted, folder):
    platforms = [f"--platform=manylinux{glibc}_aarch64" for glibc in ("2014", "_2_28")]
    output_of(
        *(sys.executable, "-m", "pip", "download", "--quiet", "--dest", folder, *platforms),
        *("--python-version=3.13", "--only-binary=:all:", *wanted),
    )


@cache
def wheels():
    wanted = _required_by(PROJECT)
    return cached("wheels", digest_of(*wanted), partial(_download_wheels, wanted))


@cache
def shipped_files():
    listed = output_of("git", "ls-files", "-coz", "--exclude-standard", *SHIPPED, cwd=PROJECT)
    return sorted(PROJECT / name for name in listed.split("\0") if (PROJECT / name).is_file())


def _write_supplies(root, disk):
    """`root` has a tree and its wheels. This adds the packages that the tree's installer names."""
    installer = (root / "tree/systemd/install.sh").read_text()
    lists = re.findall(r'^\w*packages="(.*?)"|-recommends \\\n(.*?)^}', installer, re.M | re.S)
    named = re.findall(r"[\w.+-]+", " ".join(map(" ".join, lists)))
    status = (system() / "status").read_text()
    with FileLock(CACHE / "apt.lock"):
        archive = Archive(CACHE / "apt")
        debs = archive.fetch(list(filter(archive.has, [*named, "busybox"])), status)
        write_repository(debs, root / "packages")
    root.chmod(0o755)
    output_of("/sbin/mke2fs", "-q", "-t", "ext4", "-d", root, disk, "400M")
    return disk


@cache
def supplies():
    """What stands in for the internet: this tree, apt's packages and pip's wheels."""

    def build(folder):
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            root = Path(scratch)
            for path in shipped_files():
                copy = root / "tree" / path.relative_to(PROJECT)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(path, copy)
            shutil.copytree(wheels(), root / "wheels")
            _write_supplies(root, folder / "disk")

    return cached("supplies", digest_of(system().name, *shipped_files()), build) / "disk"


def install(machine):
    """Runs the installer of the tree on the machine's supplies."""
    return machine.run(
        f"{MOUNT}; PIP_NO_INDEX=1 PIP_FIND_LINKS=/mnt/wheels /mnt/tree/systemd/install.sh"
    )


def _prepare(folder, supplies_disk, prepare):
    disk = layer_over(system() / "disk", folder / "disk.qcow2")
    with Machine(system(), disk, folder, supplies_disk) as machine:
        (folder / "installer.log").write_text(prepare(machine.switch_on()))
        machine.shut_down()


@cache
def installed():
    """This tree, put on by its installer, and with nothing yet answered at the table."""
    digest = supplies().parent.name.partition("-")[2]
    build = partial(_prepare, supplies_disk=supplies(), prepare=install)
    return cached("installed", digest, build) / "disk.qcow2"


def _install_with_a_stand_in_for_lgpio(machine):
    """The installer of 0.1 insists on a package which only Raspberry Pi OS has."""
    machine.run(
        "mkdir -p /tmp/lgpio/DEBIAN; cd /tmp; printf '%s\\n' 'Package: python3-lgpio' "
        "'Version: 0' 'Architecture: all' 'Maintainer: none' 'Description: empty' "
        "> lgpio/DEBIAN/control; dpkg-deb --build lgpio; dpkg --install lgpio.deb"
    )
    said = install(machine)
    machine.run("dpkg --purge python3-lgpio")
    return said


@cache
def released(release):
    """An earlier release, put on by its own installer, from supplies that have only its needs."""
    commit = RELEASES[release]
    prepare = _install_with_a_stand_in_for_lgpio if release == "0.1" else install

    def build(folder):
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            (root := Path(scratch, "root")).mkdir()
            unpack = 'git archive --prefix=tree/ "$0" | tar -xC "$1"'
            output_of("bash", "-o", "pipefail", "-c", unpack, commit, root, cwd=PROJECT)
            _download_wheels(_required_by(root / "tree"), root / "wheels")
            _prepare(folder, _write_supplies(root, Path(scratch, "supplies")), prepare)

    return cached(f"released-{release}", digest_of(system().name, commit), build) / "disk.qcow2"
