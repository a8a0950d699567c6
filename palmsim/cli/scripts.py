"""`palmsim run` and `palmsim demo`."""

from argparse import Namespace
from functools import partial
from itertools import chain
from traceback import format_exception

from palmsim.applet.failure import report
from palmsim.cli.applets import add_applets
from palmsim.cli.common import complain
from palmsim.cli.live import close, new_session, require_display, show
from palmsim.drive.player import THE_END, Player, ScriptFailure
from palmsim.drive.script import read_script
from palmsim.drive.tour import Tour, demo_tour, film
from palmsim.errors import InputError, printable
from palmsim.events import TakenOver
from palmsim.hotsync.desktop import DiskStorage
from palmsim.session.catalog import Catalog
from palmsim.session.session import Session
from palmsim.storage.base import Borrowed, Storage
from palmsim.storage.datafile import DataFile

_FILM_SCALE = 2


def _storage(options: Namespace) -> Storage | None:
    if options.kiosk:
        return Borrowed(DataFile(options.data_dir).glance()) if options.data_dir else None
    if options.data_dir or options.beam_dir:
        return DiskStorage(options.data_dir, options.beam_dir)
    return None


def refuse_idle_options(options: Namespace, *, window: bool) -> None:
    if options.kiosk and (options.gif or options.beam_dir):
        raise InputError("--kiosk saves nothing, so it cannot have --gif or --beam-dir")
    if window:
        return
    if options.fullscreen:
        raise InputError("--fullscreen needs a window")
    if options.scale and not options.gif:
        raise InputError(
            "--scale needs a window or a GIF. "
            f"For a larger picture, a script can say: shot FILE.png --scale {options.scale}"
        )
    if options.no_case and not options.gif:
        raise InputError("--no-case needs a window or a GIF")


def run(options: Namespace, catalog: Catalog) -> int:
    steps = read_script(options.script)
    add_applets(options, catalog)
    if options.window and options.gif:
        raise InputError("give --window or --gif, not both. In the window, F10 records a GIF")
    window = options.window or options.kiosk
    refuse_idle_options(options, window=window)
    if window:
        require_display()
    session = new_session(options, catalog, storage=_storage(options), strict=True)

    def next_session() -> Session:
        """For another round of a looping tour."""
        nonlocal session
        close(session)
        session = new_session(options, catalog, storage=_storage(options), strict=True)
        return session

    try:
        if window:
            tour = Tour(session, steps, new_session=next_session, kiosk=bool(options.kiosk))
            show(options, session, iter([tour]))
        elif options.gif:
            film(Tour(session, steps), options.gif, options.scale or _FILM_SCALE)
        else:
            player = Player(session)
            for step in chain(steps, [THE_END]):
                player.perform(step)
    except ScriptFailure as failure:
        cause = format_exception(failure.__cause__) if failure.__cause__ else []
        if failure.__cause__ and not session.device.runs_ours:
            cause.append(report(failure.__cause__))  # Last, where its author will look.
        session.send(TakenOver())  # A failed applet may fail again as it stops.
        complain("\n".join([str(failure), "".join(cause)]).rstrip())
        return 1
    finally:
        for notice in session.notices:
            complain(notice)
        close(session)
    return 0


def demo(options: Namespace, catalog: Catalog) -> None:
    """Always in memory: a saved game in a data folder would derail the tour."""
    add_applets(options, catalog)
    refuse_idle_options(options, window=not options.gif)
    tour = demo_tour(partial(new_session, options, catalog, strict=True), kiosk=bool(options.kiosk))
    if options.gif:
        film(tour, options.gif, options.scale or _FILM_SCALE)
        print(f"Wrote {printable(str(options.gif))}")
    else:
        require_display()
        show(options, tour.session, iter([tour]))
