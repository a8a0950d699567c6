from functools import partial

import pygame
import pytest

from palmsim.window import controls, sdl, window
from tests.palmsim.window.desktop import Clock, Desktop


@pytest.fixture
def open_desktop(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.chdir(tmp_path)
    clock = Clock()
    monkeypatch.setattr(window, "time", clock)
    monkeypatch.setattr(controls, "time", clock)
    monkeypatch.setattr(sdl, "wait_for_event", clock.sleep)
    yield partial(Desktop, clock)
    pygame.quit()


@pytest.fixture
def desktop(open_desktop):
    return open_desktop()
