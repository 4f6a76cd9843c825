"""The host sends files from real Chromium to the real `companion run`."""

import json
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.history.bg_stats import ANN, AZUL, PLAYS, export, play, seat
from tests.support import some
from tests.support.process import LineTable, output_of
from tests.web.browser import PHONE, BrowserPhone

pytestmark = pytest.mark.needs("chromium")


@pytest.fixture
def host(browser, tmp_path):
    with (
        LineTable(tmp_path, "--web", "127.0.0.1:0") as table,
        closing(BrowserPhone(browser, table.line["host"], PHONE)) as host,
    ):
        host.tap('[data-id="drawer"]')
        host.tap('.side[data-id="files"]')
        yield host


def upload(host, kind, content):
    with host.page.expect_file_chooser() as chooser:
        host.tap(f'[data-id="put-{kind}"]')
    assert chooser.value.element.evaluate("(input) => input.isConnected")
    chooser.value.set_files({"name": "mine.txt", "mimeType": "text/plain", "buffer": content})


@pytest.mark.parametrize(
    ("kind", "text", "command"),
    some(
        [
            ("sheet", 'title = "Чайник"', ("sheets", "list", "--own")),
            (
                "tags",
                "uid,game,card,kind,rank\n1A2B3C4D,sukimono,Чайник,wanted,ume",
                ("tags", "export"),
            ),
        ]
    ),
    ids=some(["sheet", "tags"]),
)
def test_the_host_chooses_how_a_file_reads(host, tmp_path, kind, text, command):
    upload(host, kind, text.encode("cp1251"))
    in_use = host.page.locator('.reading[aria-pressed="true"] .words')
    expect(in_use).to_have_count(1)
    for chosen, other in (("×àéíèê", "Чайник"), ("Чайник", "×àéíèê")):
        host.tap(host.page.locator(".reading", has_text=chosen))
        expect(in_use).to_have_text(chosen)
        stored = output_of(*command, "--data", tmp_path)
        assert (chosen in stored, other in stored) == (True, False)


def test_a_file_past_its_limit_is_never_sent(host):
    upload(host, "sheet", b"#" * 70_000)
    host.sees("mine.txt: the file is larger than the limit of 64 KB")
    assert not [url for url in host.urls if "/files/" in url]


def test_the_host_imports_plays_downloads_them_and_takes_the_import_back(host, tmp_path):
    odd = play(9, AZUL, seat(ANN, "<b>lots</b>"))
    upload(host, "plays", json.dumps(export([*PLAYS, odd])).encode())
    host.sees('the score "<b>lots</b>" is not a number')
    host.tap('[data-id="put-readable"]')
    host.sees("6 new, 0 already here, 1 left out")
    with host.page.expect_download() as download:
        host.tap('[data-id="get-plays"]')
    assert len(json.loads(download.value.path().read_bytes())["plays"]) == 6
    for each in ("imports", "import-1", "take-back"):
        host.tap(f'[data-id="{each}"]')
    host.sees("Plays deleted: 6")
    assert output_of("history", "--json", "--data", tmp_path) == "[]\n"
