from contextlib import closing

import pytest

from tests.support.process import LineTable, open_game

FEWER_PROCESSES = (
    *("--disable-gpu", "--disable-software-rasterizer", "--in-process-gpu"),
    # The first is Playwright's own, which this flag would otherwise replace.
    "--enable-features=CDPScreenshotNewSurface,NetworkServiceInProcess2",
)


@pytest.fixture
def table(tmp_path):
    open_game(tmp_path, "sheriff", 3)
    with LineTable(tmp_path, "--web", "127.0.0.1:0") as table:
        yield table


@pytest.fixture(scope="package")
def browser():
    from tests.web.browser import chromium

    with chromium(*FEWER_PROCESSES) as browser:
        yield browser


@pytest.fixture(scope="module")
def server(browser):
    """It shows any update on the pages below."""
    from tests.web.scenes import scenes
    from tests.web.served import Server

    with closing(Server(browser)) as server:
        server.show(next(scenes("table"))[1], 0)
        yield server


@pytest.fixture(scope="module")
def host(server):
    return server.open(is_host=True)


@pytest.fixture(scope="module")
def guest(server):
    return server.open(is_host=False)
