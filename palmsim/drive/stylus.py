"""The headless driver. Its input enters the device just where a mouse's does."""

import warnings
from os import PathLike
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, Self

from palmsim import events
from palmsim.applet.applet import Applet
from palmsim.device.device import Device
from palmsim.drive.handwriting import handwriting
from palmsim.errors import JOINERS, InputError
from palmsim.events import NAMED_KEYS, THINKING, TICKS_PER_SECOND, UNSETTLED, Event, Key
from palmsim.geometry import BODY, SCREEN
from palmsim.graphics.art import Bitmap
from palmsim.render.capture import check_picture_path, greyscale, save_png
from palmsim.render.scene import Camera, Scene
from palmsim.session.catalog import find_applets, read_request
from palmsim.session.python_file import manifest_of, word_for
from palmsim.session.session import Session
from palmsim.storage.settings import DEPTHS

_DESKTOP = "palmsim.hotsync.desktop"  # The page plays tours too, and has no SQLite.
LONGEST_WAIT = 3600
_OURS_DRAWN = 1000  # Events. After so many, drawing our own screens would only slow a long script.


class VirtualMachineError(AssertionError):
    """A PocketC applet under test has ended in an error."""


def abridged(text: str, limit: int = 200) -> str:
    """For a message: the text, with its middle left out if it is very long."""
    return text if len(text) <= limit else f"{text[: limit // 2]}…{text[-limit // 2 :]}"


def check_framing(case: bool, scale: int | None, clear: bool) -> None:
    if scale is not None and (type(scale) is not int or not 1 <= scale <= 10):
        raise InputError("the scale is a whole number from 1 to 10")
    if clear and not case:
        raise InputError("a clear background needs the case, since the screen fills the picture")


def key_named(name: str) -> Key:
    """The key that a script or a test means by this name."""
    lower = " " if name.lower() == "space" else name.lower()
    if len(name) == 1 and (name.isprintable() or name in JOINERS):
        return Key(name)
    if lower in (*NAMED_KEYS, " ") or (lower.startswith("ctrl+") and len(lower) == 6):
        return Key(lower)
    known = ", ".join(("space", *NAMED_KEYS))
    raise InputError(
        f"{abridged(name)!r} is not a key. Keys are one character, ctrl+ and a letter, {known}"
    )


def _plain(name: str) -> str:
    return name.casefold().rstrip(".…")


def point_named(name: str, device: Device) -> tuple[int, int] | None:
    for targets in device.targets, device.named:  # A title never hides a control.
        exact = (target for target in targets() if target.name == name)
        loose = (target for target in targets() if _plain(target.name) == _plain(name))
        if found := next(exact, None) or next(loose, None):
            return found.bounds.centre
    return None


class Stylus:
    """A fresh handheld on its launcher, with a fixed seed and date.

    It has the applets of every installed package, and any Applet classes given here. An
    applet's exception reaches the caller. Time passes only in `wait` and `write`.
    """

    _sent = _seed = 0
    _has_junk = False  # A Gremlin's. Only a PocketC applet that was brought in is then blamed.

    def __init__(
        self,
        *applets: type[Applet],
        seed: int = 0,
        depth: int | None = None,
        data_dir: str | PathLike[str] | None = None,
    ) -> None:
        if depth not in (None, *DEPTHS):
            raise InputError(f"the depth is 1, 2 or 4 bits a pixel, not {depth!r}")
        folder = Path(data_dir) if data_dir else None
        catalog = find_applets()
        if catalog.obstacle:
            warnings.warn(f"Some applets are missing. {catalog.obstacle}", stacklevel=2)
        if folder:
            catalog.add_installed(folder)
        for applet in applets:
            manifest = manifest_of(applet, applet.__name__)
            catalog.check_free(manifest)
            catalog.applets.append(manifest)
        self._seed = seed
        overrides = {"depth": depth} if depth else {}
        storage = resolve_name(_DESKTOP).DiskStorage(folder) if folder else None
        self._session = Session(catalog, storage, overrides=overrides, seed=seed, strict=True)
        self._session.sync(thoroughly=True)

    @property
    def _device(self) -> Device:
        return self._session.device

    def _send(self, event: Event, *, thoroughly: bool = False) -> None:
        self._session.send(event)
        self._session.sync(thoroughly=thoroughly)
        self._sent += 1
        self._look(draw=self._sent <= _OURS_DRAWN or not self._device.runs_ours)

    def _look(self, *, draw: bool = True) -> None:
        """Bring out the failures that the handheld would keep until someone looked."""
        session = self._session
        while session.crashes and session.device.strict:
            word, alert = session.crashes.popleft()
            if not self._has_junk or any(word == each.word for each in session.catalog.applets):
                raise VirtualMachineError(
                    f"{word}: {', '.join(map(str.strip, alert.splitlines()))}"
                )
        if draw:
            _ = self._device.screen

    def _settle(self, kinds: tuple[str, ...] = UNSETTLED) -> None:
        if self._device.is_busy_with(kinds):
            self._send(events.Hurry(kinds))

    # Doing.

    def open(self, *words: object) -> None:
        """Start an applet with the words of the command line: open("hattrick", "play", 7).

        A game's position may stand for the layout, and then needs no words: open(board).
        """
        self._send(self._opening(words)[0])

    def _opening(self, words: tuple[object, ...]) -> tuple[events.Open, tuple[object, ...]]:
        """The event, and its words in a script, where `at` leads a position's text."""
        *before, last = words
        if before[1:] == ["at"]:
            before.pop()
        elif isinstance(last, str | int | PathLike):
            return self._by_words(*map(str, words)), words
        for manifest in self._device.applets:
            named = not before or self._by_words(*map(str, before)).word == manifest.word
            try:
                request = named and manifest.request_for and manifest.request_for(last)
            except ValueError as error:
                raise InputError(abridged(str(error))) from None
            if request:
                return events.Open(manifest.word, request), (manifest.word, "at", request)
        game = before[0] if before else "any game"
        raise InputError(f"{abridged(repr(last))} is not a position of {game}")

    def _by_words(self, word: str, *words: str) -> events.Open:
        manifests = {m.word: m for m in (*self._device.applets, *self._device.applications)}
        named = {_plain(manifest.name): manifest for manifest in manifests.values()} | manifests
        if not (manifest := named.get(_plain(word)) or named.get(word_for(word))):
            raise InputError(
                f"there is no applet {abridged(word)!r}. There are: {', '.join(manifests)}. "
                "To bring in an installed one, give its data folder or --applet"
                + "".join(f"\n{failure.rstrip()}" for failure in self._session.catalog.failures)
            )
        try:
            return events.Open(manifest.word, read_request(manifest, words))
        except InputError as error:
            raise InputError(abridged(str(error), 2000)) from None  # It may repeat a word.

    def tap(self, target: str | int, y: int | None = None) -> None:
        """Pen down and up on the thing of this name, or at a point."""
        self.down(target, y)
        self.up()

    def down(self, target: str | int, y: int | None = None) -> None:
        point = self._locate(target) if isinstance(target, str) else (target, y or 0)
        if not BODY.contains(*point):
            raise InputError(f"{point[0]} {point[1]} is off the handheld")
        self._send(events.PenDown(*point))

    def move(self, x: int, y: int) -> None:
        self._send(events.PenMove(x, y))

    def up(self) -> None:
        self._send(events.PenUp())

    def key(self, name: str) -> None:
        self._send(key_named(name))

    def type(self, text: str) -> None:
        for letter in text:
            self.key({"\n": "enter", "\t": "tab"}.get(letter, letter))

    def write(self, text: str) -> None:
        """In Graffiti, at a hand's pace."""
        for verb, arguments in handwriting(text, self._device):
            getattr(self, verb)(*arguments)

    def wait(self, seconds: float) -> None:
        if not 0 <= seconds <= LONGEST_WAIT:
            raise InputError(f"a wait is from 0 to {LONGEST_WAIT} seconds, the limit of 1 hour")
        self._send(events.Tick(round(seconds * TICKS_PER_SECOND)), thoroughly=seconds >= 1)

    def blur(self) -> None:
        """Take the window's focus away."""
        self._send(events.FocusLost())

    def clipboard(self, text: str) -> None:
        """Put text on the clipboard, as copying it on the computer does. Ctrl+V pastes it."""
        self._send(events.Clipboard(text))

    def drop(self, path: str | PathLike[str]) -> None:
        """Drop a file on the window."""
        self._send(resolve_name(_DESKTOP).dropped(Path(path)))

    def restart(self) -> None:
        """Close the handheld and reopen it. Fails if the applet's snapshot has changed."""
        self._settle()
        self._session.send(events.FocusLost())
        before = repr(self.applet.snapshot())
        self._send(events.Restart())
        after = repr(self.applet.snapshot())
        if before not in ("None", after):
            raise AssertionError(
                f"a restart changed the applet's snapshot\nfrom {before}\nto {after}"
            )

    def close(self) -> None:
        self._session.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Looking.

    @property
    def applet(self) -> Applet:
        """What is running."""
        return self._device.applet

    @property
    def position(self) -> Any:
        """The running game's position, once any dealing has finished."""
        self._settle(("urgent work",))
        if not hasattr(self.applet, "position"):
            raise InputError(f"{self._device.running} is running, and has no position")
        return self.applet.position

    @property
    def frame(self) -> Bitmap:
        """The screen at this moment, 160x160, from 0 for paper to 15 for ink."""
        return self._device.redrawn().frame.copy()

    def names(self) -> list[str]:
        """Everything that can be tapped."""
        self._settle()
        return [target.name for target in self._device.named()]

    def _locate(self, name: str) -> tuple[int, int]:
        self._settle()
        if point := point_named(name, self._device):
            return point
        there = ", ".join(f'"{name}"' for name in dict.fromkeys(self.names()))
        raise InputError(f'nothing here is called "{abridged(name)}". There are: {there}')

    def text(self) -> list[str]:
        """Each string in the frame, once any animation and thinking has finished."""
        self._send(events.Hurry((*UNSETTLED, *THINKING)))
        return [string for string, _ in self._device.redrawn().screen.strings]

    def expect(self, wanted: str) -> None:
        """Fail unless a string on the screen, or a wrapped passage, contains this."""
        strings = self.text()
        if not any(wanted in string for string in (*strings, *self._device.screen.passages)):
            shown = ", ".join(f'"{string}"' for string in strings)
            raise AssertionError(f'"{abridged(wanted)}" is not on the screen, which says: {shown}')

    def check(self) -> None:
        """Fail if the applet's own check does, or if text runs off the screen."""
        self._look()
        self.applet.check()
        for string, (x, y, width, height) in self._device.screen.strings:
            # A glyph's last column is blank, and so are a line's first two rows.
            if x < 0 or y < -2 or x + width > SCREEN.width + 1 or y + height > SCREEN.height:
                raise AssertionError(f'text runs off the screen: "{string}" at {x} {y}')

    def shot(
        self,
        path: str | PathLike[str],
        *,
        case: bool = False,
        scale: int | None = None,
        clear: bool = False,
    ) -> None:
        """Save the bare screen as a greyscale PNG: paper 255, ink 0.

        With `case` it is the whole handheld, in colour, and with `clear` too it has no background.
        `scale` is from 1 to 10: by default 1, or 2 with the case.
        """
        check_framing(case, scale, clear)
        self._settle(THINKING)
        scene = Scene.of(self._device.redrawn())
        if case:
            picture = Camera(scale or 2, BODY).photograph(scene, clear=clear)
        else:
            picture = greyscale(scene.frame).repeat(scale or 1, axis=0).repeat(scale or 1, axis=1)
        try:
            check_picture_path(Path(path), "PNG")
            save_png(Path(path), picture)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", error)
            raise InputError(f"cannot write {abridged(str(path))}: {cause}") from None
