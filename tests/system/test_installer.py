"""The installer, under another root, with stand-ins for the programs that change a system."""

import os
import subprocess
from pathlib import Path

import pytest

SYSTEMD = Path(__file__).parents[2] / "systemd"
LOGGED = '#!/bin/sh\necho "$(basename "$0") $*" >> "$DESTDIR/calls"\n'
STAND_INS = {
    **dict.fromkeys(("apt-get", "groupadd", "usermod", "chown"), LOGGED),
    "raspi-config": LOGGED
    + '[ "$2" != get_wifi_country ] || { [ -n "${COUNTRY-JP}" ] && echo "${COUNTRY-JP}"; }',
    "systemctl": LOGGED + '[ "$3" != "${NOT_RUNNING:-nothing}.service" ]',
    "apt-cache": '#!/bin/sh\n[ "$2" = "${APT_LACKS:-}" ] || echo "  Candidate: 1.0"',
    "nmcli": LOGGED + '[ "$2" != show ] || grep -q "connection add" "$DESTDIR/calls"',
    "useradd": LOGGED + 'touch "$DESTDIR/user"',
    "id": '#!/bin/sh\nif [ "$1" = -u ]; then echo 0; else test -e "$DESTDIR/user"; fi',
    "python3": """#!/bin/sh
mkdir -p "$4/bin"
printf '#!/bin/sh\\nexit ${PIP_STATUS:-0}' > "$4/bin/pip"
printf '#!/bin/sh\\necho %s' "$VERSION" > "$4/bin/companion"
chmod +x "$4"/bin/*""",
    "runuser": LOGGED
    + 'if [ "$5" = backup ]; then echo copy > "$6"; else find . -type f -exec cat {} +; fi',
}


class Pi:
    def __init__(self, folder):
        self.root, self._programs = folder / "root", folder / "programs"
        (self.root / "run/systemd/system").mkdir(parents=True)
        self._programs.mkdir()
        for name, script in STAND_INS.items():
            (self._programs / name).write_text(script + "\n")
            (self._programs / name).chmod(0o755)

    def run(self, script, *args, **env):
        env |= {"DESTDIR": str(self.root), "PATH": f"{self._programs}:{os.environ['PATH']}"}
        done = subprocess.run([SYSTEMD / script, *args], env=env, capture_output=True, text=True)
        self.said = done.stdout + done.stderr
        return done.returncode

    @property
    def version(self):
        program = self.root / "opt/tabletop-companion/current/bin/companion"
        return subprocess.check_output([program], text=True).strip()

    @property
    def hotspot(self):
        return self.root / "etc/tabletop-companion/hotspot"

    @property
    def calls(self):
        return (self.root / "calls").read_text()


@pytest.fixture
def pi(tmp_path):
    pi = Pi(tmp_path)
    assert pi.run("install.sh", VERSION="one") == 0
    pi.kept = [
        pi.root / "var/lib/tabletop-companion/companion.db",
        pi.root / "etc/tabletop-companion/settings.toml",
    ]
    for path in pi.kept:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("the owner's")
    yield pi
    assert [path.read_text() for path in pi.kept] == ["the owner's"] * 2


def test_it_installs_the_unit_with_spi_on_and_every_group(pi):
    unit = (pi.root / "etc/systemd/system/companion.service").read_text()
    groups = unit.partition("SupplementaryGroups=")[2].splitlines()[0].split()
    assert len(groups) == 7
    assert all(f"usermod --append --groups {group} companion" in pi.calls for group in groups)
    assert "raspi-config nonint do_spi 0" in pi.calls
    assert "systemctl enable companion.service" in pi.calls


def test_a_pcsc_reader_gets_its_service_and_is_kept_from_the_kernel(pi):
    assert "pcscd python3-pyscard" in pi.calls
    assert "blacklist pn533_usb" in (pi.root / "etc/modprobe.d/tabletop-companion.conf").read_text()
    assert "access_card" in (pi.root / "etc/polkit-1/rules.d/50-companion.rules").read_text()


def test_a_machine_that_lacks_a_part_is_told_what_is_left_out(pi, tmp_path):
    assert ("Left out" in pi.said, "python3-lgpio" in pi.calls) == (False, True)
    (tmp_path / "debian").mkdir()
    debian = Pi(tmp_path / "debian")
    assert debian.run("install.sh", APT_LACKS="python3-lgpio", NOT_RUNNING="NetworkManager") == 0
    assert "Left out: buttons wired to the pins, since apt has no python3-lgpio" in debian.said
    assert "Left out: the table's own Wi-Fi" in debian.said
    assert [word in debian.calls for word in ("lgpio", "nmcli", "spidev")] == [False, False, True]
    assert not debian.hotspot.exists()


@pytest.mark.parametrize("unset", ["", "00"], ids=["no answer", "the whole world"])
def test_a_pi_with_no_wifi_country_is_warned_and_still_installed(pi, unset):
    assert "country" not in pi.said
    assert (pi.run("install.sh", VERSION="two", COUNTRY=unset), pi.version) == (0, "two")
    assert "no Wi-Fi country is set, so the table's own Wi-Fi cannot start" in pi.said
    assert "sudo raspi-config nonint do_wifi_country" in pi.said
    assert "do_wifi_country" not in pi.calls


def test_a_machine_without_systemd_is_left_untouched(tmp_path):
    machine = Pi(tmp_path)
    (machine.root / "run/systemd/system").rmdir()
    assert (machine.run("install.sh"), "does not run systemd" in machine.said) == (1, True)
    assert not (machine.root / "calls").exists()


def test_the_hotspot_keeps_its_name_and_private_password_through_upgrades(pi):
    name, password = pi.hotspot.read_text().split()
    assert (len(password), pi.hotspot.stat().st_mode & 0o777) == (14, 0o640)
    assert pi.run("install.sh", VERSION="two") == 0
    added, modified = [line for line in pi.calls.splitlines() if "wifi.ssid" in line]
    assert ("connection add" in added, "connection modify" in modified) == (True, True)
    for call in (added, modified):
        assert f"wifi.ssid {name} " in call and f"wifi-sec.psk {password} " in call


def test_running_it_again_upgrades(pi):
    for version in ("two", "three"):
        assert (pi.run("install.sh", VERSION=version), pi.version) == (0, version)
    assert pi.calls.count("useradd") == 1


def test_a_failed_upgrade_leaves_the_working_version(pi):
    assert (pi.run("install.sh", VERSION="two", PIP_STATUS="1"), pi.version) == (1, "one")


def test_uninstalling_removes_all_but_the_data_and_settings(pi):
    assert [pi.run("install.sh", "--uninstall") for _twice in range(2)] == [0, 0]
    left = {path for path in pi.root.rglob("*") if not path.is_dir()}
    assert left == {*pi.kept, pi.hotspot, pi.root / "calls", pi.root / "user"}
    assert "nmcli connection delete companion-hotspot" in pi.calls


def test_a_backup_leaves_the_table_running_and_a_restore_stops_it_meanwhile(pi, tmp_path):
    backup = tmp_path / "my games.db"
    assert (pi.run("companion-service", "backup", backup), backup.read_text()) == (0, "copy\n")
    assert pi.run("companion-service", "backup", backup) == 2
    assert "systemctl stop" not in pi.calls
    assert pi.run("companion-service", "restore", backup) == 0
    stop, _chown, restore, start = pi.calls.splitlines()[-4:]
    assert ("stop" in stop, "restore ./my games.db" in restore, "start" in start) == (True,) * 3


@pytest.mark.parametrize(
    "command",
    [
        "tags import {} --encoding cp932",
        "sheets add --encoding cp932 {}",
        "history import --brief {} --name phone",
    ],
)
def test_a_file_in_a_home_folder_reaches_the_command_whatever_its_options(pi, tmp_path, command):
    (file := tmp_path / "my file").write_text("the owner's")
    assert pi.run("companion-service", *(word.format(file) for word in command.split())) == 0
    assert f"companion {command.format('./my file')} --data" in pi.calls
    assert pi.said == "the owner's"


def test_the_codes_are_printed_with_the_hotspots_and_the_table_starts_again(pi):
    assert pi.run("companion-service", "phones", "--html") == 0
    stop, _chown, phones, start = pi.calls.splitlines()[-4:]
    assert "phones --html --config /etc/tabletop-companion/settings.toml" in phones
    assert ("stop" in stop, "start" in start) == (True, True)
