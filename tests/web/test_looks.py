"""The page fits small screens in both languages, and passes axe-core."""

import time
import wave
from pathlib import Path

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

import sounds
from companion.text.translation import use_language
from companion.view.panels import ScoreSheet, Who
from companion.view.update import Request
from companion.view.view import Timer
from tests.support import some
from tests.web.browser import LAPTOP, LOW_TABLET, ON_ITS_SIDE, SMALL_PHONE, TABLET
from tests.web.scenes import FAULTS, GROUPS, scenes, show, view_of

pytestmark = pytest.mark.needs("chromium")

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations.flatMap(
    (rule) => rule.nodes.map((node) => `${rule.id}: ${node.html.slice(0, 120)}`))"""
TYPE_SIZE = "(element) => getComputedStyle(element).fontSize"
HOLD_ANIMATIONS = """document.styleSheets[0].insertRule(
    "* { animation-play-state: paused !important }", document.styleSheets[0].cssRules.length)"""
LISTEN = """() => {
    const { resume } = AudioContext.prototype;
    window.heard = [];
    AudioContext.prototype.resume = function () {
        window.speaker = this;
        return resume.call(this);
    };
    AudioBufferSourceNode.prototype.start = function () {
        heard.push(this.buffer.duration);
    };
}"""


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("group", some(GROUPS, 4))
def test_the_fullest_scene_of_each_layout_fits(server, host, guest, group, language):
    faults = []
    use_language(language)
    phone = guest if group.endswith("-seat") else host
    # `tools.page_pictures` checks them all, at a tablet's size too.
    by_fullness = sorted(scenes(group), key=lambda scene: len(str(view_of(*scene[1:]))))
    fullest = {frozenset(parts_of(*scene[1:])): scene for scene in by_fullness}
    for size in (SMALL_PHONE, ON_ITS_SIDE):
        phone.resize(size)
        for name, update, seat in some(fullest.values(), 2):
            show(server, phone, update, seat)
            faults += [f"{name} at {size[0]}: {fault}" for fault in phone.page.evaluate(FAULTS)]
    assert not faults, "\n".join(sorted(set(faults)))


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("size", some([LOW_TABLET, TABLET, LAPTOP]))
def test_each_games_fullest_result_is_whole_at_a_glance_with_its_tie_break(
    server, host, size, language
):
    use_language(language)
    host = server.open(is_host=True, size=size) if size == LAPTOP else host
    host.resize(size)
    results = [update for name, update, _seat in scenes("names") if name.endswith("-end")]
    for update in results:
        rows = [replace(row, panels=tuple(map(tied, row.panels))) for row in update.hosted.rows]
        show(server, host, replace(update, hosted=replace(update.hosted, rows=tuple(rows))), None)
        assert host.page.evaluate(FAULTS) == []
        for part in host.page.locator(".scores, .footnote, .laurels").all():
            expect(part).to_be_in_viewport(ratio=0.99)


def test_the_result_keeps_its_size_and_stays_in_sight_as_the_winner_appears(server):
    tablet = server.open(is_host=True, size=TABLET)
    update = next(update for name, update, _seat in scenes("names") if name.endswith("-end"))
    show(server, tablet, update, None)
    at_rest = tablet.page.locator(".scores").evaluate(TYPE_SIZE)
    tablet.page.emulate_media(reduced_motion="no-preference")
    tablet.page.evaluate(HOLD_ANIMATIONS)
    show(server, tablet, replace(update, hosted=replace(update.hosted, cue="win")), None)
    expect(tablet.page.locator(".laurels.awaited")).to_be_attached()
    expect(tablet.page.locator(".laurels")).to_be_visible(timeout=20_000)
    assert tablet.page.evaluate("document.querySelector('.laurels').getAnimations().length")
    assert tablet.page.locator(".scores").evaluate(TYPE_SIZE) == at_rest
    assert tablet.page.evaluate(FAULTS) == []


def tied(panel):
    is_sheet = isinstance(panel, ScoreSheet)
    return replace(panel, notes=(*panel.notes, "Tie-break: most goods")) if is_sheet else panel


def test_the_longest_name_leaves_the_question_readable(server, host):
    name, update = "Wolfeschlegelsteinhausenbergerdorff Snr.", next(scenes("zunda"))[1]
    view = replace(update.hosted, question=f"How much does {name} give {name}?", asked=Who(0, name))
    host.resize(SMALL_PHONE)
    show(server, host, replace(update, hosted=view, players=(name,)), None)
    assert host.page.evaluate(FAULTS) == []


def test_the_host_tells_the_table_the_date(server, host):
    with host.page.expect_response("**/api/host/time"):
        host.page.reload()
    assert server.date == pytest.approx(time.time(), abs=600)


def parts_of(update, seat):
    view = view_of(update, seat)
    panels = [*(panel for row in view.rows for panel in row.panels), view.widget, view.timer]
    return {(view.look.ground, seat is None, type(part)) for part in panels}


@pytest.mark.needs("npm")
def test_every_part_in_every_look_passes_axe(server, host, guest):
    seen, found = set(), []
    for phone, size in ((host, TABLET), (guest, SMALL_PHONE)):
        phone.resize(size)
        phone.page.evaluate(AXE.read_text())
    for group in some(GROUPS, 4):
        for name, update, seat in some(scenes(group)):
            if not parts_of(update, seat) <= seen:
                seen |= parts_of(update, seat)
                phone = host if seat is None else guest
                show(server, phone, update, seat)
                found += [f"{group}-{name}: {each}" for each in phone.page.evaluate(VIOLATIONS)]
    server.show(replace(update, seat_views={}, requests=(Request("abc", "Ann", 0, False),)), 0)
    expect(guest.page.locator(".naming")).to_be_visible()
    host.sees("asks to be")
    found += guest.page.evaluate(VIOLATIONS) + host.page.evaluate(VIOLATIONS)
    for tab in ("drawer", "files"):
        host.tap(f'button[data-id="{tab}"]')
        found += host.page.evaluate(VIOLATIONS)
    host.tap('[data-id="close"]')
    assert not found, "\n".join(found)


def test_a_paused_clock_is_marked_and_time_up_fills_the_screen_and_sounds_the_gong(server):
    update = next(scenes("zunda"))[1]
    server.show(replace(update, hosted=replace(update.hosted, timer=Timer(30, 12))), 0)
    # A page that has just rung for another test's clock would not ring again.
    host = server.open(is_host=True)
    expect(host.page.locator(".head .clock")).to_have_text("0:12Paused")
    host.page.evaluate(LISTEN)
    host.page.evaluate("navigator.audioSession = {}")
    host.tap("h1")
    assert host.page.evaluate("navigator.audioSession.type") == "playback"
    host.page.wait_for_function("() => window.speaker?.state === 'running'")
    ended = replace(update.hosted, is_time_up=True, cue="time-up")
    show(server, host, replace(update, hosted=ended), None)
    expect(host.page.locator(".alarm")).to_be_in_viewport(ratio=1)
    with wave.open(str(sounds.path_of("time-up"))) as gong:
        seconds = gong.getnframes() / gong.getframerate()
    heard = host.page.wait_for_function("() => heard[0]").json_value()
    assert heard == pytest.approx(seconds, abs=0.001)
