"""`palmsim pocketc`: run, show and compile. None of them has a handheld."""

import json
import re
import sys
from argparse import Namespace
from datetime import datetime
from pathlib import Path

from palmsim.cli.common import complain
from palmsim.cli.console import DEFAULT_STEPS, Console, ConsoleRun
from palmsim.cli.programs import ProgramError, read_program
from palmsim.errors import printable
from palmsim.formats import pdb
from palmsim.formats.text import decode
from palmsim.pocketc.listing import listing
from palmsim.pocketc.program import is_applet
from palmsim.session.catalog import Catalog
from palmsim.storage.files import check_replaceable, write_atomically
from palmsim.words import counted

_STATUS = {"ok": 0, "exit": 0, "compile_error": 2, "load_error": 2}
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
_LINE_LIMIT = 1 << 16


def run(options: Namespace, catalog: Catalog) -> int:
    steps = options.steps or DEFAULT_STEPS
    try:
        program = read_program(options.file)
    except ProgramError as error:
        result, report = ConsoleRun("", error.end, error.message, error.line), str(error)
    else:
        write = (lambda text: None) if options.json else _write
        result = Console(program, _read_line, write).run(steps)
        report = result.report or f"{options.file}: {_why_it_ended(result, steps)}"
    if options.json:
        keys = "out", "end", "message", "line"
        print(json.dumps({key: getattr(result, key) for key in keys}))
    elif sys.stdout.isatty() and result.out and not result.out.endswith("\n"):
        print()  # Or the shell's prompt would follow it.
    status = _STATUS.get(result.end, 1)
    if status:
        sys.stdout.flush()
        complain(report)
    return status


def _why_it_ended(result: ConsoleRun, steps: int) -> str:
    if result.end == "steps":
        return f"stopped after {counted(steps, 'instruction')}. --steps allows more"
    if result.end == "input":
        return "it waits for a pen or an answer that cannot come. `palmsim play` has a pen"
    message = (result.message or "").replace("\t", " ")
    if result.address is None:
        return message
    function = f", in {result.function}" if result.function else ""
    return f"{message} (at address {result.address}{function})"


def _write(text: str) -> None:
    if sys.stdout.isatty():  # A terminal would obey an applet's control codes.
        print(_CONTROL.sub("?", text), end="", flush=True)
    else:
        sys.stdout.write(text)


def _read_line(prompt: str) -> str | None:
    if sys.stdin is None:
        return None
    sys.stdout.flush()
    if sys.stdin.isatty():
        print(printable(prompt), end=" ", file=sys.stderr, flush=True)
    decoded = decode(sys.stdin.buffer.readline(_LINE_LIMIT))
    return decoded.text if decoded and decoded.text else None  # What is not text is no answer.


def show(options: Namespace, catalog: Catalog) -> None:
    for line in listing(read_program(options.file)):
        print(line)


def compile_file(options: Namespace, catalog: Catalog) -> None:
    program = read_program(options.file, source_only=True)
    target: Path = options.output or options.file.with_suffix(".pdb")
    check_replaceable(target, "a PocketC applet", is_applet)
    if not options.output:  # The user did not choose the file, so it must be this very applet.
        what = printable(f"the applet '{program.name}'")
        check_replaceable(target, what, lambda old: pdb.header(old).name == program.name)
    write_atomically(target, program.encode(datetime.now()))
    print(printable(f"Compiled '{program.name}' to {target}"))
