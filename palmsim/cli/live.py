"""Opening the handheld in its window."""

import os
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime
from traceback import walk_tb
from typing import TYPE_CHECKING

from palmsim.cli.common import complain, data_folder
from palmsim.cli.streams import named
from palmsim.errors import InputError
from palmsim.events import Notice, Open
from palmsim.hotsync.desktop import DiskStorage
from palmsim.session.catalog import Catalog
from palmsim.session.pacing import Performance
from palmsim.session.session import Session
from palmsim.session.watchdog import is_interrupt
from palmsim.storage.datafile import default_beam_folder

if TYPE_CHECKING:
    from palmsim.drive.recorder import Recorder


def overrides(options: Namespace) -> dict[str, object]:
    """The preferences that the options set for this run alone."""
    chosen: dict[str, object] = {}
    if options.no_case:
        chosen["case"] = False
    if options.depth:
        chosen["depth"] = options.depth
    return chosen


def require_display() -> None:
    """Fail before anything is opened or written."""
    from palmsim.window.frame import open_desktop  # Late, as only a window may import pygame.

    open_desktop()


def show(
    options: Namespace,
    session: Session,
    tours: Iterator[Performance] | None = None,
    recorder: "Recorder | None" = None,
) -> None:
    from palmsim.window.display import Display
    from palmsim.window.window import Window

    case = session.device.appearance.case
    display = Display(options.scale, case=case, fullscreen=bool(options.fullscreen))
    Window(session, display, mute=bool(options.mute), recorder=recorder).run(tours)


def close(session: Session) -> None:
    with session.catalog.time_limit():
        warnings = session.close()
    for warning in warnings:
        complain(warning)


def play(options: Namespace, catalog: Catalog) -> None:
    manifest = options.manifest
    request = options.play.run(options) if manifest and options.play else None
    require_display()
    with _blaming_false_interrupts(catalog), ExitStack() as stack:
        recorder = _recorder(options, stack) if options.record else None
        session = _fresh(options, catalog) if recorder else _users_own(options, catalog)
        stack.callback(close, session)
        if manifest:
            with catalog.time_limit():
                session.send(Open(manifest.word, request))
        elif catalog.left_out and session.device.running == "pocketc":
            session.send(Open("launcher"))  # A failed applet falls back to PocketC unasked.
        if not recorder:  # A dialog would not be there when it is replayed.
            for path in catalog.left_out:
                session.send(Notice(catalog.why_left_out(path)))
        show(options, session, recorder=recorder)


@contextmanager
def _blaming_false_interrupts(catalog: Catalog) -> Iterator[None]:
    """The handheld outlives every exception but this one, which it takes for the user's."""
    try:
        yield
    except KeyboardInterrupt as error:
        files = [catalog.file_of(frame) for frame, _ in walk_tb(error.__traceback__)]
        file = next(filter(None, files), None)
        if is_interrupt(error) or not file:
            raise
        catalog.blame(file)
        raise InputError(f"{file} raised KeyboardInterrupt") from None


def _users_own(options: Namespace, catalog: Catalog) -> Session:
    folder = data_folder(options)
    catalog.add_installed(folder)
    seed = int.from_bytes(os.urandom(8)) if options.seed is None else options.seed
    storage = DiskStorage(folder, options.beam_dir or default_beam_folder())
    with catalog.time_limit():  # It reopens whatever was running.
        return Session(
            catalog, storage, overrides=overrides(options), seed=seed, start=datetime.now()
        )


def _fresh(options: Namespace, catalog: Catalog) -> Session:
    """A recording replays only if it starts from nothing, as `run` does."""
    if options.data_dir:
        catalog.add_installed(data_folder(options))
    return Session(catalog, overrides=overrides(options), seed=options.seed or 0)


def _recorder(options: Namespace, stack: ExitStack) -> "Recorder":
    from palmsim.drive.recorder import Recorder

    manifest, words = options.manifest, []
    if manifest and options.play and options.play.words:
        words = options.play.words(options)
    if "-" in words:
        raise InputError("--record cannot replay standard input: put the layout in a file")
    try:
        file = stack.enter_context(options.record.open("x", encoding="utf-8"))
    except FileExistsError:
        raise InputError(f"{options.record} already exists: record to another name") from None
    recorder = Recorder(named(file, str(options.record)))
    stack.callback(recorder.catch_up)
    if options.seed:
        recorder.write("seed", options.seed)
    if manifest:
        recorder.write("open", manifest.word, "play", *words)
    return recorder
