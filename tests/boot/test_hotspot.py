"""Phones with no router, through the real NetworkManager."""

from companion.wiring.hotspot import PROFILE, installed_network
from tests.boot.machine import wait_for
from tests.boot.radios import ADDRESS_AT_HOME, Radios
from tests.boot.twin import SETTINGS
from tests.support.codes import scanned, scanned_from_terminal
from tests.support.hotspot import StillHotspot

AS_THE_SERVICE = "runuser -u companion --"


def network_of(guest):
    (guest.folder / "hotspot").write_bytes(guest.read(SETTINGS.with_name("hotspot")))
    return installed_network(guest.folder / "settings.toml")


def codes_on_the_screen(guest, *starts):
    def scan():
        codes = sorted(scanned(guest.picture(), guest.folder))
        return len(codes) == len(starts) and all(map(str.startswith, codes, starts)) and codes

    return wait_for(f"codes that start with {starts}", scan, rest=2)


def test_the_hotspot_rises_from_menu_and_gives_the_old_network_back(guest, twin):
    radios = Radios(guest)
    radios.start_the_router()
    twin.hotspot = StillHotspot(network_of(guest))
    twin.session.phones.switch_on()
    twin.start_game("sheriff", 4)
    twin.give_data()
    twin.press_both("menu", "settings", "phones", "hotspot")
    twin.hotspot.status = "on"
    twin.press_both("hotspot-on")

    to_join, to_open = codes_on_the_screen(guest, "WIFI:", "http://10.42.0.1:8437/#")
    radios.join(to_join)
    assert "Ben" in str(radios.open(to_open))
    air = guest.run("ip netns exec phone iw dev wlan1 scan dump").partition("Tabletop-")[2]
    offered = air.partition("\nBSS")[0]
    assert [word in offered for word in ("RSN:", "WPA:", "SAE", "MFP")] == [True, *[False] * 3]

    twin.press_both("hotspot")
    twin.hotspot.status = "off"
    twin.press_both("hotspot-off")
    radios.wait_for_the_table_on("home")
    codes_on_the_screen(guest, f"http://{ADDRESS_AT_HOME}:8437/#")

    # The service has no right to the home network's password, or to change any network.
    for command in (
        "modify home ipv4.dns 10.0.0.1",
        f"delete {PROFILE}",
        "add type dummy ifname a",
    ):
        status, said = guest.attempt(f"{AS_THE_SERVICE} nmcli connection {command}")
        assert (status != 0, "privileges" in said) == (True, True), said
    show = "nmcli --show-secrets connection show home"
    assert "the-home-password" in guest.run(show)
    assert "the-home-password" not in guest.attempt(f"{AS_THE_SERVICE} {show}")[1]


def test_with_no_screen_or_router_the_hotspot_rises_and_printed_codes_stay_valid(machine):
    no_screen = "video=Virtual-1:d"
    machine.switch_on(no_screen).wait_for_the_table()
    printed = machine.run("companion-service phones")
    to_join, for_guests, for_the_host = scanned_from_terminal(printed, machine.folder)
    machine.cut_power()

    radios = Radios(machine.switch_on(no_screen))
    radios.wait_for_the_table_on(PROFILE)
    radios.join(to_join)
    assert "English" in str(radios.open(for_the_host)["table"])
    assert not radios.open(for_guests).get("table")
