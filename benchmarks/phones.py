"""From a touch on one page in Chromium to the frame that shows its answer on the last.

    python -m benchmarks.phones

Eight pages share the processor, as eight phones would not, so two are measured as well.
"""

import tempfile
import time
from pathlib import Path

from playwright.sync_api import Locator, expect

from benchmarks.table import spread
from tests.support.process import LineTable, open_game
from tests.web.browser import BrowserPhone, chromium

PAGES = (8, 2)
TOUCHES = 200
TOUCH_PAUSE_SECONDS = 0.5
REACH_SECONDS = 0.1

# A message posted from an animation frame is handled once the page has painted that frame.
NOTE_MOMENTS = """() => {
  const moment = (at = performance.now()) => performance.timeOrigin + at;
  const channel = new MessageChannel();
  Object.assign(window, { touched: [], painted: [] });
  channel.port1.onmessage = () => painted.push(moment());
  addEventListener("pointerup", (event) => {
    if (event.target.closest(".pad button")) touched.push(moment(event.timeStamp));
  });
  let serial = page.dataset.serial;
  new MutationObserver(() => {
    if (serial !== page.dataset.serial) requestAnimationFrame(() => channel.port2.postMessage(0));
    serial = page.dataset.serial;
  }).observe(page, { attributeFilter: ["data-serial"] });
}"""


class QuietPhone(BrowserPhone):
    def tap(self, target: str | Locator) -> None:
        """Playwright's own tap goes on checking the page while its answer is being timed."""
        button = self.page.locator(target) if isinstance(target, str) else target
        expect(button).to_be_enabled()
        box = button.bounding_box()
        time.sleep(REACH_SECONDS)
        self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def touches_to_pictures(data: Path, pages: int) -> list[float]:
    """Players of the score pad each give a score on their own phone, round after round."""
    open_game(data, "pad", pages)
    with chromium() as browser, LineTable(data, "--web", "127.0.0.1:0") as table:
        phones = [QuietPhone(browser, table.line["web"]) for _ in range(pages)]
        for seat, phone in enumerate(phones):
            phone.press(f"claim-{seat}")
            table.read()
            table.press("menu", "allow")
        time.sleep(TOUCH_PAUSE_SECONDS)
        for phone in phones:
            phone.page.evaluate(NOTE_MOMENTS)
        for turn, phone in enumerate(phones * (TOUCHES // 2 // pages)):
            for key in (f"digit-{turn % 7 + 1}", "score"):
                phone.press(key)
                time.sleep(TOUCH_PAUSE_SECONDS)
                assert table.read()["refused"] is None
        touched = sorted(at for phone in phones for at in phone.page.evaluate("touched"))
        painted = [phone.page.evaluate("painted") for phone in phones]
    assert all(len(moments) == len(touched) for moments in painted)
    return [max(moments) - at for at, *moments in zip(touched, *painted, strict=True)]


def main() -> None:
    for pages in PAGES:
        with tempfile.TemporaryDirectory(prefix=".bench-", dir=".") as scratch:
            delays = touches_to_pictures(Path(scratch), pages)
        print(f"A touch to the picture on {pages} pages:", spread(delays))


if __name__ == "__main__":
    main()
