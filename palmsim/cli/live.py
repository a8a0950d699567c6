"""Opening the handheld in its window."""

import os
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from palmsim.cli import complain
from palmsim.errors import InputError
from palmsim.runtime.catalog import Catalog

if TYPE_CHECKING:
    from palmsim.drive.recorder import Recorder
    from palmsim.drive.tour import Tour
    from palmsim.runtime.session import Session


def overrides(options: Namespace) -> dict[str, object]:
    """The preferences that the options set for this run alone."""
    chosen: dict[str, object] = {"case": False} if options.no_case else {}
    return chosen | ({"depth": options.depth} if options.depth else {})


def data_folder(options: Namespace) -> Path:
    from palmsim.storage.folder import default_data_folder

    folder: Path = options.data_dir or default_data_folder()
    if os.path.isfile(folder):  # noqa: PTH113 (Path.is_file raises where this says no)
        raise InputError(f"{folder}: the data folder is a file")
    return folder


def require_display() -> None:
    """Fail before anything is opened or written."""
    from palmsim.host.display import open_desktop

    open_desktop()


def show(
    options: Namespace,
    session: "Session",
    tours: "Iterator[Tour] | None" = None,
    recorder: "Recorder | None" = None,
) -> None:
    from palmsim.host.display import Display
    from palmsim.host.window import Window

    case = session.device.system.prefs["case"]
    display = Display(options.scale, case=case, fullscreen=bool(options.fullscreen))
    Window(session, display, mute=bool(options.mute), recorder=recorder).run(tours)


def close(session: "Session") -> None:
    for warning in session.close():
        complain(warning)


def play(options: Namespace, catalog: Catalog) -> None:
    manifest = options.manifest
    request = options.read_request(options) if manifest and options.read_request else None
    require_display()
    with ExitStack() as stack:
        recorder = _recorder(options, stack) if options.record else None
        session = _fresh(options, catalog) if recorder else _users_own(options, catalog)
        stack.callback(close, session)
        if manifest:
            session.device.launch(manifest.word, request)
        show(options, session, recorder=recorder)


def _users_own(options: Namespace, catalog: Catalog) -> "Session":
    from palmsim.runtime.session import Session
    from palmsim.storage.folder import default_beam_folder

    folder = data_folder(options)
    catalog.add_installed(folder)
    seed = int.from_bytes(os.urandom(8)) if options.seed is None else options.seed
    beams = options.beam_dir or default_beam_folder()
    return Session(
        catalog, folder, beams, overrides=overrides(options), seed=seed, start=datetime.now()
    )


def _fresh(options: Namespace, catalog: Catalog) -> "Session":
    """A recording replays only if it starts from nothing, as `run` does."""
    from palmsim.runtime.session import Session

    if options.data_dir:
        catalog.add_installed(data_folder(options))
    return Session(catalog, overrides=overrides(options), seed=options.seed or 0)


def _recorder(options: Namespace, stack: ExitStack) -> "Recorder":
    from palmsim.drive.recorder import Recorder

    layout, level = getattr(options, "layout", None), getattr(options, "level", None)
    if layout == "-":
        raise InputError("--record cannot replay standard input: put the layout in a file")
    try:
        recorder = Recorder(stack.enter_context(options.record.open("x", encoding="utf-8")))
    except FileExistsError:
        raise InputError(f"{options.record} already exists: record to another name") from None
    stack.callback(recorder.catch_up)
    if options.seed:
        recorder.write("seed", options.seed)
    if options.manifest:
        words = [layout] * (layout is not None) + ["--level", level] * (level is not None)
        recorder.write("open", options.manifest.word, "play", *words)
    return recorder
