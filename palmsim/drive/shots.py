"""What `shot` pictures: the bare screen, or a slide of the whole handheld."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from palmsim.drive.quoting import abridged
from palmsim.errors import InputError
from palmsim.render.capture import greyscale
from palmsim.render.colours import Pixels
from palmsim.render.scene import Camera, Scene

_OPTION = re.compile(r"--[a-zA-Z][-a-zA-Z]*(=.*)?")
_KNOWN = ("--case", "--scale", "--clear")
_CASE_SCALE = 2


@dataclass(frozen=True)
class Framing:
    case: bool = False
    scale: int | None = None
    clear: bool = False

    def __post_init__(self) -> None:
        if self.scale is not None and (type(self.scale) is not int or not 1 <= self.scale <= 10):
            raise InputError("the scale is a whole number from 1 to 10")
        if self.clear and not self.case:
            raise InputError(
                "a clear background needs the case, since the screen fills the picture"
            )

    def picture(self, scene: Scene) -> Pixels:
        if self.case:
            return Camera(self.scale or _CASE_SCALE, "device").photograph(scene, clear=self.clear)
        scale = self.scale or 1
        return greyscale(scene.frame).repeat(scale, axis=0).repeat(scale, axis=1)


def read_shot(words: Sequence[str]) -> tuple[str, dict[str, Any]]:
    """The file's name, and the keyword arguments for `Stylus.shot`. Raises InputError."""
    if _is_only_a_name(words):
        return " ".join(words), {}
    name: list[str] = []
    options: dict[str, Any] = {}
    rest = iter(words)
    for word in rest:
        if not _OPTION.fullmatch(word):
            name.append(word)
            continue
        flag, equals, value = word.partition("=")
        if flag not in _KNOWN or (equals and flag != "--scale"):
            known = "--case, --scale N and --clear"
            raise InputError(f"has no option {abridged(word)}. It has {known}")
        if flag[2:] in options:
            raise InputError(f"has {flag} twice")
        options[flag[2:]] = _scale(value or next(rest, "")) if flag == "--scale" else True
    if not name:
        raise InputError("needs a file's name")
    if any(word.lower().endswith(".png") for word in name[:-1]):
        raise InputError(f"cannot use {abridged(name[-1])!r}, after the file's name")
    try:
        Framing(**options)
    except InputError as error:
        raise InputError(f"cannot be taken so: {error}") from None
    return " ".join(name), options


def _is_only_a_name(words: Sequence[str]) -> bool:
    """A name needs no quotes, even one such as `notes --draft 2.png`."""
    flags = [word.partition("=")[0] for word in words if _OPTION.fullmatch(word)]
    if not flags:
        return bool(words)
    enclosed = not _OPTION.fullmatch(words[0]) and words[-1].lower().endswith(".png")
    return enclosed and not set(flags) & set(_KNOWN)


def _scale(word: str) -> int:
    if not re.fullmatch(r"[0-9]{1,2}", word):
        raise InputError("needs a whole number from 1 to 10 after --scale")
    return int(word)
