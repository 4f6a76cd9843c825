"""Every kind of screen, for the tests of the display and for the manual's pictures."""

from importlib import import_module
from unittest.mock import patch

from msgspec.structs import replace

from companion.games import GAME_IDS
from companion.table.views.updates import own_update, with_buttons
from companion.text.translation import language
from tests.support.games import support
from tests.support.sharing import once_a_run
from tests.support.table import PlayedTable

GROUPS = (*GAME_IDS, "table", "tagging", "history")


def scenes(group):
    """Yields a name and the window's View."""
    return ((name, view) for name, view, _hosted in hosted_scenes(group))


def hosted_scenes(group):
    """With each, the View that the host's browser would be sent."""
    return iter(_played(group, language()))


@once_a_run
def _played(group, _language):
    module = support(group) if group in GAME_IDS else import_module(f"tests.{group}.support")
    hosted, note = {}, PlayedTable._note

    def with_a_host(session, station, *rest):
        update = own_update(session, station, *rest)
        return replace(update, hosted=with_buttons(update.view, station, session.now))

    def noting(table, update):
        hosted[update.view] = update.hosted
        note(table, update)

    with (
        patch("companion.table.table.own_update", with_a_host),
        patch.object(PlayedTable, "_note", noting),
    ):
        return [(name, view, hosted[view]) for name, view in module.scenes()]
