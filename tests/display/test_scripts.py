"""Names in scripts that need shaping."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.display.text import glyphs, shaping
from companion.display.text.glyphs import can_draw, em_width, lettered, words_of
from companion.display.text.scripts import runs_of
from companion.sdl import pygame
from tests.support import sharing
from tests.support.screen import pixels_of

pytestmark = pytest.mark.needs(
    "fonts-lato", "fonts-vlgothic", "fonts-noto-core", "fonts-noto-color-emoji", "fonts-nanum"
)
NAMES = ["김민준", "محمد علي", "क्षितिज", "שָׂרָה", "কৌশিক", "கோபி", "สมชาย", "👩\u200d🚀", "🇯🇵"]


def drawn(text):
    return lettered(text, 40, "bold", "#FFFFFF", 0)


def ink(text):
    """The boxes of the separate marks, from left to right."""
    boxes = pygame.mask.from_surface(drawn(text)).get_bounding_rects()
    return sorted(boxes, key=lambda box: box.x)


def shown(text):
    page = pygame.Surface((600, 100))
    page.blit(drawn(text), drawn(text).get_rect(midleft=(0, 50)))
    return pixels_of(page)


@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_drawn_whole_and_as_wide_as_it_was_measured(name):
    line, marks = drawn(name), ink(name)
    assert can_draw(name)
    assert marks
    assert all(box.top > 0 and box.bottom < line.get_height() for box in marks)
    assert line.get_width() == pytest.approx(em_width(name, "bold") * 40, abs=3)
    assert all(shown(name) != shown("?" * count) for count in range(1, 9))


def test_arabic_letters_join():
    assert len(ink("محمد")) == 1


def test_hebrew_starts_at_the_right():
    tall_lamed, small_yod = "ל", "י"
    left, right = ink(tall_lamed + small_yod)
    assert right.height > 2 * left.height


def test_a_hindi_vowel_sign_goes_before_its_consonant():
    # The stem of the sign for i reaches the baseline further left than any part of ट does.
    def foot(text):
        line = drawn(text)
        low = line.subsurface((0, line.get_height() // 2 + 10, line.get_width(), 3))
        return pygame.mask.from_surface(low).get_bounding_rects()

    stem, bowl = sorted(foot("टि"), key=lambda box: box.x)
    assert stem.width < bowl.width / 2


def test_joined_emoji_are_one_picture_in_colour():
    assert drawn("👩\u200d🚀").get_width() == drawn("🚀").get_width()
    red, green, blue, alpha = drawn("❤\ufe0f").get_at(drawn("❤\ufe0f").get_rect().center)
    assert alpha > 250
    assert red > 2 * max(green, blue)


@pytest.mark.parametrize(
    ("text", "from_the_left"),
    [
        ("בן דוד wins", ["דוד", " ", "בן", " wins"]),
        ("שרה 12, דוד 9", ["שרה", " 12, ", "דוד", " 9"]),
        ("דוד's turn", ["דוד", "'s turn"]),
        ("בן-…", ["…-", "בן"]),
        ("علي١٢", ["علي", "١٢"]),
    ],
)
def test_each_right_to_left_name_is_turned_by_itself(text, from_the_left):
    assert [run.text for run in runs_of(text)] == from_the_left


@given(st.text("".join(NAMES) + " R-…'1\u200c\ufe0f\u20e3\u0301\0あ", max_size=12))
def test_any_mixture_keeps_its_letters_and_can_be_drawn(text):
    assert sorted("".join(run.text for run in runs_of(text))) == sorted(text)
    assert lettered(text, 12, "regular", "#FFFFFF", 50).get_width() <= 51


@given(st.text("AVj y.,Wあ1שמ", max_size=12))
def test_words_side_by_side_look_like_their_line(text):
    page, left = pygame.Surface((600, 100)), 0
    for word in map(drawn, words_of(text, 40, "bold")):
        page.blit(word, word.get_rect(midleft=(left, 50)))
        left += word.get_width() - 1
    assert pixels_of(page) == shown(text)


def test_a_line_is_kept_as_its_words():
    assert words_of("Aki just won 3", 40, "bold") == ["Aki just ", "won ", "3"]


@pytest.fixture(params=["find_file", "_library"])
def without_fonts_or_shaping(request, monkeypatch):
    monkeypatch.setattr(shaping, request.param, lambda *args: None)
    caches = shaping._face, shaping.face_for, glyphs.em_width
    for cache in caches:
        cache.cache_clear()
    yield
    for cache in caches:
        cache.cache_clear()


def test_what_cannot_be_shaped_is_owned_up_to_and_never_drawn_backwards(without_fonts_or_shaping):
    assert not any(map(can_draw, NAMES))
    assert shown("שרה") == shown("???")
    assert all(map(can_draw, ["Zoë?\n", "さくら\b", "Ольга", "Nguyễn"]))


EVERY_SCREEN = """
import sys
from pathlib import Path
from companion.display.frame.picture import render
from companion.text.translation import use_language
from tests.support import by_size, sharing
from tests.support.scenes import scenes

sharing.folder = by_size(Path(sys.argv[1]), None)
for language in ("en", "ja"):
    use_language(language)
    for name, view in scenes("table"):
        render(view, (200, 120))
sys.exit("companion.display.text.scripts" in sys.modules)
"""


def test_latin_and_japanese_never_load_the_shaper():
    command = [sys.executable, "-c", EVERY_SCREEN, sharing.folder]
    assert subprocess.run(command, timeout=120).returncode == 0


TYPING_AT_A_WINDOW = """
import sys, time
from pathlib import Path
from companion.cli.run import Launch, run_table
from companion.display.window import Window
from companion.view.inputs import Press, Typed

def run(window):
    for at, key in enumerate(("menu", "players", "type"), 1):
        window._controls._send(Press(key, time.monotonic() + 2 * at))
    window._controls._send(Typed("ሰላም", time.monotonic() + 8))
    while not window._view.remark:
        window.step()
        time.sleep(0.01)
    print(window._view.remark)

Window.run = run
sys.exit(run_table(Launch(Path(sys.argv[1]), reader="virtual")))
"""


def test_a_table_with_a_window_warns_of_a_name_that_it_has_no_font_for(tmp_path):
    command = [sys.executable, "-c", TYPING_AT_A_WINDOW, tmp_path]
    assert "cannot draw" in subprocess.check_output(command, text=True, timeout=30)
