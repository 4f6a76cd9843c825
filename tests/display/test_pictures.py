import pytest
from msgspec.structs import replace

from companion.display.draw.canvas import Canvas
from companion.display.draw.geometry import Box
from companion.display.draw.pools import Sprites
from companion.display.frame import picture
from companion.display.frame.picture import Picture, render
from companion.display.panels.parts import Mode
from companion.display.text.lettering import fit
from companion.games import load_game
from companion.sdl import pygame
from companion.text.translation import LANGUAGES, _, use_language
from companion.view.art import all_emblems
from companion.view.palette import AMBER
from companion.view.panels import Code, Face
from companion.view.view import COMPANION_LOOK
from companion.view.widgets import Grid
from tests.support import some
from tests.support.codes import scanned
from tests.support.scenes import GROUPS, scenes
from tests.support.screen import pixels_of, shows_keys
from tests.support.table import PlayedTable
from tools.translations import source_messages

needs_fonts = pytest.mark.needs("fonts-lato", "fonts-vlgothic")


@needs_fonts
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("group", GROUPS)
def test_no_text_overflows_at_any_size(group, language):
    use_language(language)
    for name, view in some(scenes(group), 3):
        for size in ((800, 480), (480, 320), (1920, 1080)):
            assert not render(view, size)[1], (name, size)
        assert not render(replace(view, refusal="No."))[1], name
        assert not render(view, mode=Mode(is_folded=True))[1], name


@needs_fonts
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_longest_message_would_fit_as_a_refusal(language):
    use_language(language)
    messages = [_(message.id) for message in source_messages() if isinstance(message.id, str)]
    assert not [text for text in messages if fit(text, 712, 40, (24, 15), "bold", 2).is_cut]


@needs_fonts
@pytest.mark.parametrize(
    "lines",
    [
        ("ノッティンガムの", "シェリフ"),
        ("買い付け", "タイマー"),
        ("カードが", "入れ替わります"),
    ],
)
def test_japanese_breaks_between_phrases(lines):
    assert fit("".join(lines), 165, 60, (24, 13), "bold", 2).lines == lines


@pytest.mark.parametrize("name", ["", "W" * 3000, "\x00\n\u200b😀", "あ" * 40, "\u0301"])
def test_any_name_can_be_drawn(name):
    with PlayedTable.at_home() as table:
        game = load_game("sheriff")
        table.session.start(game, (name,) * 5, game.rules.options())
        table.restart()
        table.press("apples", "count-1", "menu", "stop", "stop")
        for update in table.updates:
            assert shows_keys(update.view)


@pytest.mark.parametrize("emblem", all_emblems())
def test_every_emblem_draws_something(emblem):
    surface = pygame.Surface((60, 60), pygame.SRCALPHA)
    Canvas(surface, 1, Sprites(1), COMPANION_LOOK).emblem(emblem, Box(0, 0, 60, 60))
    assert 200 < pygame.mask.from_surface(surface).count() < 3400


@pytest.mark.needs("zbarimg")
@pytest.mark.parametrize("size", [(800, 480), (480, 320)])
def test_each_qr_code_scans_from_the_screen(tmp_path, size):
    views = [view for name, view in scenes("table") if name in ("share", "phones")]
    for view in views:
        code = view.rows[0].panels[0]
        assert isinstance(code, Code)
        picture = pygame.transform.scale(render(view, size)[0], (size[0] * 2, size[1] * 2))
        assert scanned(picture, tmp_path) == [code.text]
    assert len(views) == 2


def test_without_a_japanese_font_the_screen_names_the_package(monkeypatch):
    monkeypatch.setattr(picture, "find_font", lambda family: None)
    with PlayedTable.at_home() as table:
        surface = pygame.Surface((800, 480))
        for question, is_warned in (("Hello", False), ("さくら", True)):
            Picture(surface).draw(replace(table.view, question=question), 0)
            assert (surface.get_at((30, 88)) == pygame.Color(AMBER)) == is_warned


@pytest.mark.parametrize("size", [(800, 480), (480, 320)])
@pytest.mark.parametrize("group", GROUPS)
def test_a_screen_drawn_over_the_last_comes_to_rest_as_if_drawn_afresh(group, size):
    surface = pygame.Surface(size, 0, 32)
    picture, now = Picture(surface), 0
    for name, view in some(scenes(group), 3):
        view = replace(view, timer=view.timer and replace(view.timer, deadline=None), count_in=None)
        view = replace(view, resting=())
        picture.draw(view, now)
        while (now := now + 0.3) and picture.motion.next_frame < now + 1:
            picture.draw(view, now)
        assert pixels_of(surface) == pixels_of(render(view, size)[0]), name


def test_slanted_lines_look_the_same_in_a_part_of_a_larger_window():
    view = dict(scenes("sukimono"))["final"]
    part = pygame.Surface((1100, 600), 0, 32).subsurface(30, 20, 800, 480)
    Picture(part).draw(view, 0)
    assert pixels_of(part) == pixels_of(render(view)[0])


def test_a_cost_that_cannot_be_paid_is_dimmer_than_one_that_can():
    def brightness(face):
        with PlayedTable.at_home() as table:
            view = replace(table.view, rows=(), widget=Grid((face,), 1))
        return sum(pygame.transform.average_color(render(view)[0]))

    assert brightness(Face(number="6", key="six", faded=True)) < brightness(
        Face(number="6", key="six")
    )
