import os
import shutil
from importlib.util import find_spec

import pytest
from filelock import FileLock

from palmsim.session.catalog import find_applets
from palmsim.web.site.build import build
from tests.chromium import DESKTOP, Tab, chromium, find_chromium, serving


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The built page, which all the workers of a run share."""
    needs = {"Chromium": find_chromium(), "npm": shutil.which("npm")}
    needs["Playwright"] = find_spec("playwright")
    if missing := [name for name, found in needs.items() if not found]:
        pytest.skip(f"the page's tests need {' and '.join(missing)}")
    root = tmp_path_factory.getbasetemp()
    root = root.parent if "PYTEST_XDIST_WORKER" in os.environ else root
    folder = root / "www" / "any" / "path"
    with FileLock(root / "www.lock"):
        if not (folder / "index.html").exists():
            build(folder, find_applets(), print)
    return folder


@pytest.fixture(scope="module")
def address(site):
    with serving(site.parents[1]) as root:
        yield f"{root}any/path/"


@pytest.fixture(scope="module")
def browser(site):
    with chromium() as browser:
        yield browser


@pytest.fixture
def profile(browser):
    """Makes a browser profile with nothing stored. Keeping the page offline is asked for."""
    contexts = []

    def make(device=DESKTOP, service_workers="block"):
        contexts.append(browser.new_context(**device, service_workers=service_workers))
        return contexts[-1]

    yield make
    for context in contexts:
        context.close()


@pytest.fixture(scope="module")
def _shared_tab(browser, address):
    return Tab(browser.new_context(**DESKTOP, service_workers="block"), address)


@pytest.fixture
def shared(_shared_tab):
    """A tab that other tests have used, since loading one takes seconds. It is on the launcher."""
    _shared_tab.page.keyboard.press("Alt+8")  # On the launcher, F2 would change the category.
    _shared_tab.page.keyboard.press("F2")
    yield _shared_tab
    assert (_shared_tab.errors, _shared_tab.page.text_content("#cause")) == ([], "")
