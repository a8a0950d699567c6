from types import SimpleNamespace

import pygame.mixer
import pytest

from palmsim.outputs import Tone
from palmsim.window import sdl, speaker
from tests.palmsim.window.polling import wait_until


def test_audio_is_open_only_while_it_is_needed(open_desktop, monkeypatch):
    monkeypatch.setattr(speaker, "_LINGER_SECONDS", 0.01)
    opened, open_audio = [], pygame.mixer.init
    monkeypatch.setattr(pygame.mixer, "init", lambda *a, **k: opened.append(open_audio(*a, **k)))
    desktop = open_desktop(mute=False)
    desktop.wait(1)
    assert not opened
    desktop.tap("Applications")
    wait_until(lambda: len(opened) == 1 and not pygame.mixer.get_init())
    desktop.tap("Applications")
    wait_until(lambda: len(opened) == 2 and not pygame.mixer.get_init())


def test_a_tone_reaches_the_device(open_desktop, monkeypatch, tmp_path):
    heard = tmp_path / "heard.raw"
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(heard))
    monkeypatch.setattr(speaker, "_LINGER_SECONDS", 0.01)
    desktop = open_desktop(mute=False)
    desktop.device.applet.system.desk.sound(Tone(1000, 100))
    desktop.step()

    def rising_edges():
        try:
            highs = [byte < 128 for byte in heard.read_bytes()[1::2]]
        except OSError:  # Windows shares the file only once the device has closed.
            return 0
        return bytes(highs).count(b"\0\1")

    wait_until(lambda: rising_edges() == 100)


def test_with_no_audio_device_play_goes_on_quietly(open_desktop, monkeypatch, capfd):
    monkeypatch.setenv("SDL_AUDIODRIVER", "alsa")
    monkeypatch.setenv("AUDIODEV", "absent")
    desktop = open_desktop(mute=False)
    desktop.tap("Calculator", "Applications")
    pygame.event.post(pygame.event.Event(pygame.QUIT))
    desktop.window.run()
    assert desktop.running == "launcher"
    assert not pygame.mixer.get_init()
    assert capfd.readouterr() == ("", "")


def test_windows_with_no_output_is_not_left_to_retry(monkeypatch):
    monkeypatch.setattr(speaker, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(sdl, "count_audio_outputs", lambda: 0)
    monkeypatch.delattr(pygame.mixer, "init")
    with pytest.raises(OSError, match="no audio output"):
        speaker._open_audio()
