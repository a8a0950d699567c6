"""Remakes the picture of the web page in the docs. `make pictures` runs it."""

from pathlib import Path
from tempfile import TemporaryDirectory

from palmsim.session.catalog import find_applets
from palmsim.web.site.build import build
from tests.chromium import Tab, chromium, serving

SETTLED = "page._view.settled and not page.device.is_busy_with(['animation'])"

if __name__ == "__main__":
    with TemporaryDirectory() as folder, serving(folder) as address, chromium() as browser:
        build(Path(folder), find_applets(), print)
        context = browser.new_context(viewport={"width": 1120, "height": 750})
        tab = Tab(context, f"{address}#marbles/7/5")
        tab.until_python(SETTLED)
        tab.page.keyboard.press("Enter")  # Closes the dialog that explains the troubles.
        tab.until_python(SETTLED)
        tab.page.screenshot(path=Path(__file__).parents[1] / "docs/pictures/page.png")
