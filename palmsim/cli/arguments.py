"""The commands and their options."""

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from palmsim.manifest import Manifest
from palmsim.version import VERSION

# A command's runner takes the options and the catalog, and may return a status. It is named as
# "module:function", so that a command imports only what it needs.
PLAY = "palmsim.cli.live:play"
_PLAY_FILE = "palmsim.cli.play:play_file"
_TRIAL = "try an applet's file in the window, and reload it when it is saved"


def _number(least: int, most: int) -> dict[str, Any]:
    def read(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and least <= int(text) <= most):
            raise ArgumentTypeError(f"{text!r} is not a whole number from {least} to {most:,}")
        return int(text)

    return {"type": read, "metavar": "N"}


def _path(text: str) -> Path:
    if not text:
        raise ArgumentTypeError("the path is empty")
    return Path(text).expanduser()


def _file(metavar: str) -> dict[str, Any]:
    return {"type": _path, "metavar": metavar}


class _Intermixed(ArgumentParser):
    """Lets an option stand between two arguments, as in `replay 7 --json moves.txt`."""

    _busy = False  # Older Pythons come back here for each of the two passes.

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        if self._busy:
            return super().parse_known_args(args, namespace)
        self._busy = True
        return self.parse_known_intermixed_args(args, namespace)


_SWITCH = {"action": "store_true"}
_OPTIONS: dict[str, tuple[str, dict[str, Any]]] = {
    "--data-dir": ("the folder for games, scores and applets", _file("DIR")),
    "--beam-dir": ("the folder that beams go through", _file("DIR")),
    "--seed": ("fix the handheld's choice of layouts", _number(0, 10**18 - 1)),
    "--scale": ("pixels for each of the screen's, 1 to 10", _number(1, 10)),
    "--no-case": ("show just the screen and silkscreen", _SWITCH),
    "--fullscreen": ("fill the desktop", _SWITCH),
    "--depth": ("bits a pixel: 2, 4 or 16 greys", {"type": int, "choices": (1, 2, 4)}),
    "--mute": ("make no sound", _SWITCH),
    "--record": ("start a fresh handheld, and write what you do as a script", _file("SCRIPT")),
    "--window": ("watch it in a window", _SWITCH),
    "--kiosk": ("an exhibit: it loops, saves nothing, and only Ctrl+Q quits", _SWITCH),
    "--gif": ("write it as a GIF, with no display", _file("FILE")),
    "--json": ("print one JSON object a line", _SWITCH),
    "--export": ("write the records as a file to send", _file("FILE.pdb")),
    "--applet": ("an applet's word or name, or a PocketC or .py file", {"metavar": "NAME"}),
    "--steps": ("stop after so many instructions (default 50 million)", _number(1, 10**15)),
    "--port": ("the port to serve on, at 127.0.0.1; 0 takes any", _number(0, 65535)),
    "--build": ("write the page to a folder, for any static host", _file("DIR")),
    "--first": ("the first Gremlin's number (default 0)", _number(0, 10**9)),
    "--count": ("how many Gremlins (default 10)", _number(1, 10**6)),
    "--events": ("events for each (default 2,000)", _number(1, 10**7)),
}
_HANDHELD = "--data-dir --beam-dir --seed --scale --no-case --fullscreen --depth --mute"
_LIVE = f"{_HANDHELD} --record"
_DEFAULTS = {"first": 0, "count": 10, "events": 2000}


def _add(parser: ArgumentParser, runner: str, flags: str) -> ArgumentParser:
    parser.set_defaults(runner=runner)
    for flag in flags.split():
        text, settings = _OPTIONS[flag]
        # No default here, or it would overwrite an option given before the command.
        parser.add_argument(flag, help=text, default=SUPPRESS, **settings)
    return parser


def parse(words: Sequence[str], applets: Sequence[Manifest]) -> Namespace:
    summary = "A 1999 Palm handheld and its games. With no command, it opens the handheld."
    parser = _add(ArgumentParser(prog="palmsim", description=summary), PLAY, _LIVE)
    parser.add_argument("--version", action="version", version=f"palmsim {VERSION}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    if not _only_options(words):  # A plain launch need not wait for these.
        _add_commands(commands, words, applets)
    names = [flag[2:].replace("-", "_") for flag in _OPTIONS]
    unset = dict.fromkeys([*names, "command", "manifest", "play"])
    return parser.parse_args(words, Namespace(**unset | _DEFAULTS))


def _only_options(words: Sequence[str]) -> bool:
    valued = [flag for flag in _LIVE.split() if _OPTIONS[flag][1] is not _SWITCH]
    return all(word in _OPTIONS or before in valued for before, word in pairwise(["", *words]))


def _add_commands(commands: Any, words: Sequence[str], applets: Sequence[Manifest]) -> None:
    def command(name: str, runner: str, flags: str, summary: str) -> ArgumentParser:
        named = name in words  # Options for the others would slow the start.
        inner = commands.add_parser(name, help=summary, description=summary, add_help=named)
        return _add(inner, runner, flags if named else "")

    for manifest in applets:
        offered = ", ".join(command.name for command in manifest.commands) or "play"
        summary = f"{manifest.name}: {offered}".replace("%", "%%")
        inner = command(manifest.word, PLAY, _LIVE, summary)
        if manifest.word in words:
            _add_applet(inner, manifest)

    play = command("play", _PLAY_FILE, _LIVE, _TRIAL)
    play.add_argument("file", help="a .py, or a PocketC applet or source", **_file("FILE"))
    flags = f"--window --kiosk --gif --applet {_HANDHELD}"
    run = command("run", "palmsim.cli.scripts:run", flags, "run a stylus script")
    run.add_argument("script", metavar="SCRIPT", help="a file, or - for standard input")
    flags = f"--kiosk --gif {_HANDHELD}"
    command("demo", "palmsim.cli.scripts:demo", flags, "play a looping tour; a click takes over")
    flags = f"--first --count --events --applet --window --json {_HANDHELD}"
    summary = "test with streams of random input"
    command("gremlins", "palmsim.cli.gremlins:run_gremlins", flags, summary)

    flags = "--json --export --data-dir"
    command("scores", "palmsim.cli.data:scores", flags, "list the high scores")
    install = command("install", "palmsim.cli.data:install", "--data-dir", "HotSync files in")
    kinds = "records, a PocketC applet, a Palm database, text, a zip; or a .py, which is run"
    install.add_argument("files", nargs="+", help=kinds, **_file("FILE"))
    backup = command("backup", "palmsim.cli.data:backup", "--data-dir", "HotSync everything out")
    backup.add_argument("folder", help="where to write it", **_file("DIR"))

    command("web", "palmsim.cli.web:serve", "--port --build", "serve the handheld as a web page")
    summary = "run, play, show or compile a PocketC applet"
    pocketc = command("pocketc", "", "", summary)
    if "pocketc" in words:
        _add_pocketc(pocketc)


def _add_pocketc(parser: ArgumentParser) -> None:
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(name: str, runner: str, flags: str, summary: str) -> ArgumentParser:
        return _add(commands.add_parser(name, help=summary, description=summary), runner, flags)

    for inner in (
        command("run", "palmsim.cli.pocketc:run", "--steps --json", "run it here, with no window"),
        command("play", _PLAY_FILE, _LIVE, _TRIAL),
        command("show", "palmsim.cli.pocketc:show", "", "list its byte code"),
    ):
        inner.add_argument("file", help="an applet (.pdb or .prc), or its source", **_file("FILE"))
    inner = command("compile", "palmsim.cli.pocketc:compile_file", "", "make an applet of a source")
    inner.add_argument("file", help="a text file", **_file("SOURCE"))
    inner.add_argument("-o", "--output", help="by default, beside the source", **_file("FILE.pdb"))


def _add_applet(parser: ArgumentParser, manifest: Manifest) -> None:
    parser.set_defaults(manifest=manifest)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", parser_class=_Intermixed)
    for command in manifest.commands:
        inner = commands.add_parser(command.name, help=command.summary, description=command.summary)
        command.add_arguments(inner)
        if command.name == "play":
            _add(inner, PLAY, _LIVE).set_defaults(play=command)
        else:
            inner.set_defaults(command=command)
    if not manifest.play:
        inner = commands.add_parser("play", help=f"open the handheld in {manifest.word}")
        _add(inner, PLAY, _LIVE)
