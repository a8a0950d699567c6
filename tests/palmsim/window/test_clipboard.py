import io

import pygame
import pytest

from palmsim.events import Clipboard
from palmsim.window import sdl
from tests.palmsim.window.desktop import blur


def received(desktop):
    return [event.text for event in desktop.sent if isinstance(event, Clipboard)]


def test_the_desktops_text_is_there_before_a_paste(desktop):
    desktop.press(pygame.K_F4)
    sdl.set_clipboard_text("Zoë\r\n♠")
    desktop.press(pygame.K_v, pygame.KMOD_LCTRL)
    assert "Zoë" in "".join(desktop.text)
    assert received(desktop)[-1] == "Zoë\n♠"
    sdl.set_clipboard_text("for the menu")
    desktop.tap("Menu")
    assert received(desktop)[-1] == "for the menu"


def test_what_is_copied_reaches_the_desktop_and_does_not_come_back(desktop):
    desktop.device.applet.system.desk.copy("Zoë\n♠")
    desktop.step()
    assert sdl.clipboard_text().splitlines() == ["Zoë", "♠"]
    desktop.press(pygame.K_v, pygame.KMOD_LCTRL)
    assert received(desktop) == []


def test_it_is_read_once_on_coming_back_and_never_while_idle(desktop, monkeypatch):
    desktop.tap("Calc")
    with monkeypatch.context() as patch:
        patch.setattr(sdl, "clipboard_text", pytest.fail)
        desktop.tap("7")
        desktop.step(blur())
        desktop.wait(5)
    sdl.set_clipboard_text("42")
    desktop.tap("Menu")
    assert received(desktop)[-1] == "42"


def test_a_recording_holds_only_what_was_pasted(open_desktop):
    script = io.StringIO()
    desktop = open_desktop(record=script)
    sdl.set_clipboard_text("a secret")
    desktop.press(pygame.K_v, pygame.KMOD_LCTRL)  # The launcher has nowhere to paste it.
    desktop.tap("Find")
    sdl.set_clipboard_text("marbles")
    desktop.press(pygame.K_v, pygame.KMOD_LCTRL)
    desktop.recorder.catch_up()
    assert "secret" not in script.getvalue()
    assert script.getvalue().replace('"', "").endswith("clipboard marbles\nkey ctrl+v\n")
