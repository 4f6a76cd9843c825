"""An emulated arm64 machine with a screen, a keyboard and a speaker, and no network."""

import base64
import gzip
import json
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from companion.sdl import pygame

SIZE = (800, 480)
# In the host's seconds. Only a check that is going to fail waits this long.
PATIENCE = 900
# Each spares the emulator work: it translates a program again for every address that it is put at.
_QUICKER = "norandmaps nokaslr mitigations=off init_on_alloc=0 cryptomgr.notests audit=0 lsm=yama"


def emulator(system, kernel_options):
    return [
        *("nice", "-n", "19", "qemu-system-aarch64", "-M", "virt", "-cpu", "cortex-a53"),
        *("-m", "512", "-nic", "none", "-display", "none", "-no-reboot"),
        *("-kernel", system / "kernel", "-initrd", system / "initrd"),
        *("-append", f"quiet panic=-1 {_QUICKER} {kernel_options}"),
    ]


def wait_for(what, is_met, rest=0.5, patience=PATIENCE):
    deadline = time.monotonic() + patience
    while not (found := is_met()):
        assert time.monotonic() < deadline, f"waited {patience} s for {what}"
        time.sleep(rest)
    return found


class Machine:
    """`folder` keeps its console, its sound and its last picture, to look at after a failure.

    If it `skips_idle_time`, its clock leaps over every wait, and so owes nothing to the host's.
    """

    def __init__(self, system, disk, folder, supplies=None, *, skips_idle_time=False):
        self._clock = "shift=1,sleep=off" if skips_idle_time else "shift=1"
        self._system, self._disk, self._supplies = system, disk, supplies
        self.folder = folder
        self.sound = folder / "sound.wav"
        self._running = ExitStack()
        self._process = None

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.cut_power()

    def switch_on(self, kernel_options="", *, wait=True):
        sockets = Path(self._running.enter_context(tempfile.TemporaryDirectory()))
        devices = (
            f"virtio-gpu-pci,xres={SIZE[0]},yres={SIZE[1]},romfile=",
            *("qemu-xhci", "usb-kbd", "intel-hda", "hda-output,audiodev=speaker"),
            *("virtio-serial-pci", "virtserialport,chardev=agent,name=agent"),
        )
        drives = [f"file={self._disk},format=qcow2"]
        if self._supplies:
            drives.append(f"file={self._supplies},format=raw,readonly=on")
        self._process = subprocess.Popen(
            [
                *emulator(self._system, f"console=ttyAMA0 console=tty1 {kernel_options}"),
                # The guest's clock counts its instructions, so a busy host trips no time-out in it.
                *("-icount", self._clock),
                *(word for each in drives for word in ("-drive", f"{each},if=virtio,cache=unsafe")),
                *(word for each in devices for word in ("-device", each)),
                *("-audiodev", f"wav,id=speaker,path={self.sound}"),
                *("-serial", f"file:{self.folder}/console.log"),
                *("-chardev", f"socket,id=agent,path={sockets}/agent,server=on,wait=off"),
                *("-qmp", f"unix:{sockets}/monitor,server=on,wait=off"),
            ],
            stdin=subprocess.DEVNULL,
        )
        self._monitor, self._agent = (self._dial(sockets / name) for name in ("monitor", "agent"))
        self._monitor.readline()
        self.ask("qmp_capabilities")
        self._has_answered = False
        if wait:
            self.run("true")
        return self

    def _dial(self, path):
        line = self._running.enter_context(socket.socket(socket.AF_UNIX))
        line.settimeout(2 * PATIENCE)
        wait_for("QEMU", lambda: not self.is_on or line.connect_ex(str(path)) == 0, 0.05)
        assert self.is_on, "QEMU did not start"
        return self._running.enter_context(line.makefile("rwb", buffering=0))

    @property
    def is_on(self):
        return self._process is not None and self._process.poll() is None

    def cut_power(self):
        """Whatever the guest's kernel has not yet given to the disk is lost."""
        if self.is_on:
            self._monitor.write(b'{"execute": "quit"}\n')
            self._process.wait(PATIENCE)
        self._running.close()

    def shut_down(self):
        self._send("systemctl poweroff")
        wait_for("the machine to switch off", lambda: not self.is_on)
        self._running.close()

    def ask(self, command, **arguments):
        self._monitor.write(json.dumps({"execute": command, "arguments": arguments}).encode())
        while "event" in (answer := json.loads(self._monitor.readline())):
            continue
        assert "error" not in answer, answer

    def _send(self, script):
        if not self._has_answered:
            assert self._agent.readline() == b"ready\n"
            self._has_answered = True
        unsent = base64.b64encode(script.encode()) + b"\n"
        while unsent:
            unsent = unsent[self._agent.write(unsent) :]

    def attempt(self, script):
        """Runs shell commands as root, and returns their status and all that they wrote."""
        self._send(f"set -e\n{{ {script}\n}} </dev/null")
        status, _space, output = self._agent.readline().partition(b" ")
        return int(status), base64.b64decode(output).decode(errors="replace")

    def run(self, script):
        status, output = self.attempt(script)
        assert status == 0, f"{script[:200]}\n{output}"
        return output

    def wait_until(self, condition, seconds=120):
        """`seconds` are the guest's own."""
        self.run(f"for _ in $(seq {seconds}); do {condition} && exit; sleep 1; done; exit 1")

    def write(self, path, content):
        packed = base64.b64encode(gzip.compress(content)).decode()
        self.run(f"echo {packed} | base64 -d | gunzip > {path}")

    def read(self, path):
        return gzip.decompress(base64.b64decode(self.run(f"gzip < {path} | base64")))

    def service(self, name, unit="companion"):
        return self.run(f"systemctl show --value --property {name} {unit}").strip()

    def wait_for_the_table(self):
        self.wait_until("systemctl is-active --quiet companion")

    def picture(self):
        path = self.folder / "screen.ppm"
        self.ask("screendump", filename=str(path))
        return pygame.image.load(path)

    def press(self, *keys):
        """QEMU gives keys to the keyboard that was plugged in last."""
        for key in keys:
            self.ask("send-key", keys=[{"type": "qcode", "data": key}], **{"hold-time": 10})

    def touch(self, x, y):
        self.write("/run/finger.py", (Path(__file__).parent / "finger.py").read_bytes())
        self.run(f"modprobe uinput; python3 /run/finger.py {SIZE[0]} {SIZE[1]} {x} {y}")
