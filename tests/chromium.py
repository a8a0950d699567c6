"""The page in Chromium, for tests, benchmarks and the picture in the docs."""

import json
import os
import shutil
from contextlib import contextmanager
from threading import Thread

from palmsim.web.site.server import Server

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {
    "viewport": {"width": 390, "height": 664},
    "device_scale_factor": 3,
    "is_mobile": True,
    "has_touch": True,
}
PATIENCE = 90_000  # Milliseconds. Only a failure waits so long.

_FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync"),
]
_RUN = "code => palmsim.python.runPython(code)"
_PRELUDE = "import js, json\npage = js.palmsim.page\n"
_SAYS = """words => {
    const text = id => document.getElementById(id).textContent.replaceAll("\\n", " ");
    return text("cause") || text("screen-text").includes(words);
}"""
_PLACE = """
page._pacer._guard._first = None  # Each tap is meant, however soon it comes.
layout, ready = page._view.layout, not page.session.ignores_input
area, moved = layout.area, {own: place for place, own in layout.moved}
found = [target.bounds for target in page.device.targets() if ready and target.name == %s]
found = [moved.get(bounds, bounds).centre for bounds in found]
json.dumps([[(x + 0.5 - area.x) / area.width, (y + 0.5 - area.y) / area.height] for x, y in found])
"""
_ON_PAGE = """code => {
    const [found] = JSON.parse(palmsim.python.runPython(code));
    const box = document.getElementById("handheld").getBoundingClientRect();
    const stage = document.getElementById("stage").getBoundingClientRect();
    // It is centred again a moment after its room changes.
    if (Math.abs(box.y + box.height / 2 - stage.y - stage.height / 2) > 1) return false;
    return found && [box.x + found[0] * box.width, box.y + found[1] * box.height];
}"""


def find_chromium():
    names = os.environ.get("PALMSIM_CHROMIUM", "chromium"), "chromium-browser", "google-chrome"
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=_FLAGS)
        yield browser
        browser.close()


@contextmanager
def serving(folder, port=0):
    with Server(folder, port) as server:
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server.address
        finally:
            server.shutdown()


class Tab:
    """Works the page as a person would, but finds where things are by asking its Python."""

    def __init__(self, context, address, *, touch=False):
        self.page, self.touch = context.new_page(), touch
        self.page.set_default_timeout(PATIENCE)
        self.errors, self.requests = [], []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.goto(address)
        self.wait_until_loaded()

    def wait_until_loaded(self):
        self.page.locator("#loading").wait_for(state="hidden")
        assert self.page.text_content("#cause") == ""

    def reload(self):
        self.page.reload()
        self.wait_until_loaded()

    def python(self, expression, before=""):
        """The value of an expression, in which `page` is the page's host."""
        return json.loads(self.page.evaluate(_RUN, f"{_PRELUDE}{before}\njson.dumps({expression})"))

    def until(self, condition, argument=None):
        self.page.wait_for_function(condition, arg=argument)

    def until_python(self, condition):
        self.until(_RUN, _PRELUDE + condition)

    def until_saved(self):
        self.until_python("page.session.saver.is_done")

    def settled_text(self):
        """What the screen says, once nothing moves and all is saved."""
        self.until_python("not page.device.is_busy_with(['animation'])")
        self.until_saved()
        self.page.evaluate("new Promise(requestAnimationFrame)")
        return self.page.text_content("#screen-text")

    def expect(self, words):
        self.until(_SAYS, words)
        assert self.page.text_content("#cause") == ""

    def locate(self, name):
        """Where it is on the page, once it is there and a tap would count."""
        return self.page.wait_for_function(
            _ON_PAGE, arg=_PRELUDE + _PLACE % ascii(name)
        ).json_value()

    def tap(self, *names):
        for name in names:
            self.tap_at(*self.locate(name))

    def tap_at(self, x, y):
        if self.touch:
            self.page.touchscreen.tap(x, y)
        else:
            self.page.mouse.click(x, y)

    def follow(self, link):
        self.page.evaluate("link => location.hash = link", link)
        self.until("!location.hash")

    def press(self, label):
        """One of the page's buttons, which a phone may have folded away."""
        button = self.page.locator("nav").get_by_text(label, exact=True)
        if self.touch and not button.is_visible():
            self.page.tap("#more")
        button.tap() if self.touch else button.click()

    def install(self, name, data):
        with self.page.expect_file_chooser() as chooser:
            self.press("Install a file")
        chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": data})

    def download(self, action):
        with self.page.expect_download() as waiting:
            action()
        return waiting.value.suggested_filename, waiting.value.path().read_bytes()
