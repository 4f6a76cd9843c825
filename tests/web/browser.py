"""Phones in real Chromium, each with a record of all that the network gave it."""

import base64
from contextlib import contextmanager
from functools import cached_property

from playwright.sync_api import expect, sync_playwright

from companion.web.messages import digest
from tests.support import by_size
from tests.support.programs import chromium_path

expect.set_options(timeout=20_000)

SMALL_PHONE, ON_ITS_SIDE, TABLET, PHONE = (320, 568), (667, 331), (1024, 768), (390, 760)
LOW_TABLET, LAPTOP = (1024, 700), (1366, 680)

# `wait_for_function` would first load Playwright's own large script into each page.
_UNTIL_DRAWN = """async (serial) => {
  const deadline = Date.now() + 20_000;
  while (!(+page.dataset.serial >= serial)) {
    if (Date.now() > deadline) throw Error(`${page.dataset.serial} is drawn, not ${serial}`);
    await new Promise((resume) => setTimeout(resume, 5));
  }
}"""


@contextmanager
def chromium(*flags):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=flags)
        yield browser
        browser.close()


class BrowserPhone:
    def __init__(self, browser, address, size=PHONE, *, is_tapped=False):
        """With `is_tapped`, `wire` holds its stream of Views. A LAPTOP has a mouse."""
        is_touched = size != LAPTOP
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            is_mobile=is_touched,
            has_touch=is_touched,
            reduced_motion="reduce",
        )
        self.context.set_default_timeout(20_000)
        self.page = self.context.new_page()
        self.errors, self.urls, self._received, self._streams = [], [], [], []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        # Hearing of each of the page's files is slow, so the sample does so only on a tapped page.
        hears_loading = by_size(is_tapped, True)
        if hears_loading:
            self._note_urls()
        self.touches = 0
        if is_tapped:
            devtools = self.context.new_cdp_session(self.page)
            devtools.on("Network.requestWillBeSent", self._requested)
            devtools.on("Network.dataReceived", lambda event: self._keep(event.get("data")))
            devtools.send("Network.enable")
        self.page.goto(address)
        if not hears_loading:
            self._note_urls()
        self.page.locator("h1").wait_for()
        for request in self._streams:
            answer = devtools.send("Network.streamResourceContent", {"requestId": request})
            self._keep(answer["bufferedData"])

    def close(self):
        self.context.close()
        assert not self.errors
        assert all(url.removeprefix("blob:").startswith("http://127.0.0.1:") for url in self.urls)

    def _note_urls(self):
        self.page.on("request", lambda request: self.urls.append(request.url))

    def _requested(self, event):
        if event["request"]["url"].endswith("/api/views"):
            self._streams.append(event["requestId"])

    def _keep(self, data):
        self._received.append(base64.b64decode(data or ""))

    @property
    def wire(self):
        return b"".join(self._received).decode()

    @cached_property
    def digest(self):
        return digest(self.page.evaluate("localStorage.phone"))

    def resize(self, size):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})

    def sees(self, text):
        expect(self.page.locator("body")).to_contain_text(text)

    def shows(self, serial):
        """Waits until that message, or a later one, is drawn."""
        self.page.evaluate(_UNTIL_DRAWN, serial)

    def key(self, key):
        return self.page.locator(f'[data-key="{key}"]').last

    def tap(self, target):
        """A selector or a locator."""
        self.touches += 1
        (self.page.locator(target) if isinstance(target, str) else target).tap()

    def press(self, *keys):
        for key in keys:
            self.tap(self.key(key))
