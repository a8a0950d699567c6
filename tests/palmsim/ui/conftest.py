import pytest

from palmsim.drive import Stylus
from tests.palmsim.ui.forms import Widgets


@pytest.fixture
def stylus():
    stylus = Stylus(Widgets)
    stylus.open("widgets")
    return stylus
