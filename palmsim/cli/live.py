"""Opening the handheld in its window."""

import os
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from datetime import datetime
from pkgutil import resolve_name
from threading import Thread
from typing import TYPE_CHECKING

from palmsim.cli.common import Terminated, complain, data_folder, flush
from palmsim.errors import InputError
from palmsim.events import Notice, Open
from palmsim.session.catalog import Catalog

if TYPE_CHECKING:
    from palmsim.drive.recorder import Recorder
    from palmsim.session.presenter import Performance
    from palmsim.session.session import Session

# Only a command that opens a window may import pygame. The rest load while that connects.
_OPEN_DESKTOP = "palmsim.window.desktop:open_desktop"
_DISPLAY, _WINDOW = "palmsim.window.display:Display", "palmsim.window.window:Window"
_DEFAULT_BEAM_FOLDER = "palmsim.storage.datafile:default_beam_folder"
_RECORDER = "palmsim.drive.recorder:Recorder"
_SESSION, _STORAGE = "palmsim.session.session:Session", "palmsim.hotsync.desktop:DiskStorage"


def new_session(options: Namespace, catalog: Catalog, **setup: object) -> "Session":
    """With the seed and the preferences that the options set, for this run alone."""
    overrides: dict[str, object] = {}
    if options.no_case:
        overrides["case"] = False
    if options.depth:
        overrides["depth"] = options.depth
    if options.seed is not None:
        setup["seed"] = options.seed
    session: Session = resolve_name(_SESSION)(catalog, overrides=overrides, **setup)
    return session


def add_installed(options: Namespace, catalog: Catalog) -> None:
    """A recording replays only if it starts from nothing, as `run` does."""
    if options.data_dir or not options.record:
        catalog.add_installed(data_folder(options))


def require_display() -> None:
    """Fail before anything is opened or written."""
    open_desktop = resolve_name(_OPEN_DESKTOP)
    # Connecting belongs to the main thread, but leaves Python free, so another loads the rest.
    loading = Thread(target=resolve_name, args=[_WINDOW])
    loading.start()
    try:
        open_desktop()
    finally:
        loading.join()


def show(
    options: Namespace,
    session: "Session",
    tours: "Iterator[Performance] | None" = None,
    recorder: "Recorder | None" = None,
    watch: "Callable[[Session], float] | None" = None,
) -> None:
    case = session.device.appearance.case
    display = resolve_name(_DISPLAY)(options.scale, case=case, fullscreen=bool(options.fullscreen))
    window = resolve_name(_WINDOW)(session, display, mute=bool(options.mute), recorder=recorder)
    with suppress(Terminated):  # SIGTERM closes it, as the user would.
        window.run(tours, watch)


def close(session: "Session") -> None:
    for warning in session.close():
        complain(warning)


def play(
    options: Namespace, catalog: Catalog, watch: "Callable[[Session], float] | None" = None
) -> None:
    manifest = options.manifest
    request = options.play.run(options) if manifest and options.play else None
    require_display()
    add_installed(options, catalog)
    session = new_session(options, catalog) if options.record else _users_own(options, catalog)
    with ExitStack() as stack:
        stack.callback(close, session)
        recorder = _recorder(options, session, stack) if options.record else None
        if manifest:
            session.send(Open(manifest.word, request))
        if not recorder:  # A dialog would not be there when it is replayed.
            for notice in catalog.left_out.values():
                session.send(Notice(notice))
        show(options, session, recorder=recorder, watch=watch)


def _users_own(options: Namespace, catalog: Catalog) -> "Session":
    beams = options.beam_dir or resolve_name(_DEFAULT_BEAM_FOLDER)()
    storage = resolve_name(_STORAGE)(data_folder(options), beams)
    seed = int.from_bytes(os.urandom(8))
    return new_session(options, catalog, storage=storage, seed=seed, start=datetime.now())


def _recorder(options: Namespace, session: "Session", stack: ExitStack) -> "Recorder":
    manifest, words = options.manifest, []
    if manifest and options.play and options.play.words:
        words = options.play.words(options)
    if "-" in words:
        raise InputError("--record cannot replay standard input: put the layout in a file")
    try:
        file = stack.enter_context(options.record.open("x", encoding="utf-8"))
    except FileExistsError:
        raise InputError(f"{options.record} already exists: record to another name") from None
    stack.callback(flush, file, str(options.record))
    recorder: Recorder = resolve_name(_RECORDER)(file, session)
    stack.callback(recorder.catch_up)
    if options.seed:
        recorder.write("seed", options.seed)
    if manifest:
        recorder.write("open", manifest.word, "play", *words)
    return recorder
