"""A device, joined to the storage that a host hands it."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from datetime import datetime
from functools import partial

from palmsim import events
from palmsim.applet.system import FIXED_START, Setup
from palmsim.apps.manifests import ELSEWHERE, SOFTWARE
from palmsim.device.device import Device
from palmsim.events import Event, Notice
from palmsim.manifest import Manifest
from palmsim.outputs import Copy, Crashed, IgnoreInput, Paste, Save, Synced, Tone
from palmsim.session.catalog import Catalog
from palmsim.session.saving import Saver
from palmsim.storage.base import Borrowed, DisplacedError, Reclaimed, Storage
from palmsim.storage.memory import SYSTEM, Groups, Memory


class Session:
    """With no storage the handheld lives in memory alone."""

    def __init__(
        self,
        catalog: Catalog,
        storage: Storage | None = None,
        *,
        overrides: Mapping[str, object] | None = None,
        seed: int = 0,
        start: datetime = FIXED_START,
        strict: bool = False,
    ) -> None:
        self.catalog = catalog
        self.storage = storage = storage or Storage()
        self.notices: list[str] = []  # All that have been handed on, for a run that nobody sees.
        self._tones: deque[Tone] = deque(maxlen=32)
        self.crashes: deque[Crashed] = deque(maxlen=8)  # For a test to take.
        self._copied: str | None = None
        self._pasted: str | None = None
        self._held: list[Event] = []  # Until the handheld is back from another window.
        self._strict, self._closed = strict, False
        groups = storage.open()
        self._setup = Setup(
            seed,
            start,
            overrides or {},
            place=storage.place,
            can_beam=storage.can_beam,
            beam_place=storage.beam_place,
            failures="".join(catalog.failures),
            on_page=storage.on_page,
            address=storage.address,
        )
        first = Borrowed(groups, storage)
        # Makes a handheld in memory, just as this one was at first.
        self.twin: Callable[[], Session] = partial(
            Session, catalog, first, overrides=overrides, seed=seed, start=start, strict=strict
        )
        self._switch_on(groups)

    def _switch_on(self, groups: Groups) -> None:
        self.memory = Memory(groups)
        self.saver = Saver(self.storage, self.memory)
        self.elsewhere = self._reclaiming = False  # Another window or tab has the handheld.
        self._synced: list[Synced] = []
        self._store = self.memory.own_store(SYSTEM)
        if self._store.pop("unclean", False):
            self._store["running"] = SOFTWARE.home
        self._mark_unclean()
        self.saver.add(Save(self.memory.take_changes()))
        self.saver.save(0)  # Before the device opens an applet that may never return.
        self._start_device(self.catalog.applets, self.memory)

    def _start_device(self, applets: Sequence[Manifest], memory: Memory) -> None:
        self.device = Device(SOFTWARE, applets, memory, self._setup, strict=self._strict)
        self._ignoring_until = 0

    def _mark_unclean(self) -> None:
        """Someone else's applet may be why we were killed, so only a clean end reopens it."""
        if self._store.get("running") in self.catalog.third_party:
            self._store["unclean"] = True
        else:
            self._store.pop("unclean", None)

    def send(self, event: Event) -> None:
        if self.elsewhere:
            self._send_while_elsewhere(event)
            return
        if isinstance(event, events.Restart):
            self._ignoring_until = 0  # The ticks start again.
        self.device.send(event)
        if not isinstance(event, events.Tick):
            self._mark_unclean()
        self._pass_on_outputs()
        if isinstance(event, events.FocusLost):
            self.storage.rest()

    def sync(self, *, thoroughly: bool = False) -> None:
        """Save what waits, and tell the device what has come from outside."""
        if not self.elsewhere:
            self._pass_on_outputs(at_once=thoroughly)
        for news in self.storage.news(thoroughly=thoroughly):
            match news:
                case DisplacedError():
                    self.saver.displaced = True
                case Reclaimed(groups):
                    self._come_back(groups)
                case events.Stored(changes):
                    self.send(events.Stored(self.saver.without_ours(changes)))
                case _:
                    self._tell(news)
        if self.saver.displaced and not self.elsewhere:
            self._step_aside()
        while self.saver.notices:
            self._tell(self.saver.notices.pop(0))

    def _tell(self, event: Event) -> None:
        if isinstance(event, Notice):
            self.notices.append(event.text)
        self.send(event)

    # One handheld is in one place at a time.

    def _step_aside(self) -> None:
        self.elsewhere = True
        if self.saver.would_lose_something and (told := self.storage.rescue(self.memory)):
            self.saver.notices.append(Notice(told))
        prefs = Memory({SYSTEM: dict(self.memory.entries(SYSTEM))})  # So that it looks the same.
        self._setup = self._setup._replace(start=self.device.now)
        self._start_device([ELSEWHERE], prefs)
        self.device.send(events.Open(ELSEWHERE.word))

    def _send_while_elsewhere(self, event: Event) -> None:
        if isinstance(event, events.Tick | events.SetTime):
            self.device.send(event)
        if isinstance(event, Notice | events.Beamed | events.Open):
            self._held.append(event)
        asked = isinstance(event, events.PenDown | events.Key | events.Open | events.Restart)
        if asked or (isinstance(event, events.Beamed) and event.dropped):
            self.reclaim()

    def reclaim(self) -> None:
        """Bring the handheld back, if it is elsewhere."""
        if self.elsewhere and not self._reclaiming:
            self._reclaiming = True
            self.storage.reclaim()
            self.sync()

    def _come_back(self, groups: Groups) -> None:
        self._setup = self._setup._replace(seed=self._setup.seed + 1, start=self.device.now)
        self._switch_on(groups)
        held, self._held = self._held, []
        for event in held:
            self.send(event)

    # For the host.

    def take_tones(self) -> list[Tone]:
        tones = list(self._tones)
        self._tones.clear()
        return tones

    def take_copied(self) -> str | None:
        """What was last copied on the handheld, if anything has been since the last call."""
        copied, self._copied = self._copied, None
        return copied

    def take_pasted(self) -> str | None:
        """What was last pasted on the handheld, if anything has been since the last call."""
        pasted, self._pasted = self._pasted, None
        return pasted

    @property
    def ignores_input(self) -> bool:
        """Whether a person's input, just now, was meant for a screen that has gone."""
        return self.device.ticks < self._ignoring_until

    def close(self) -> list[str]:
        """Save and let go. Returns any warnings that the user has not yet been shown."""
        if self._closed:
            return []
        self._closed = True
        warnings = [event.text for event in self._held if isinstance(event, Notice)]
        with closing(self.storage):
            if not self.elsewhere:
                try:
                    self._mark_unclean()
                    self.device.send(events.ShutDown())
                    if not self.device.interrupted:
                        self._store.pop("unclean", None)
                finally:
                    self.memory.holding = False
                    self._pass_on_outputs(last=True)
                    if self.saver.would_lose_something:
                        warnings += [notice.text for notice in self.saver.notices]
                        warnings.append(self.storage.rescue(self.memory))
        return list(filter(None, warnings))

    def _pass_on_outputs(self, *, at_once: bool = False, last: bool = False) -> None:
        for output in self.device.take_outputs():
            match output:
                case Save():
                    self.saver.add(output)
                case Synced():
                    self._synced.append(output)
                case Tone():
                    self._tones.append(output)
                case Crashed():
                    self.crashes.append(output)
                case Copy(text):
                    self._copied = text
                case Paste(text):
                    self._pasted = text
                case IgnoreInput(until):
                    self._ignoring_until = until
                case _:
                    self.storage.carry_out(output)
        self.saver.save(self.device.ticks, at_once=at_once, last=last)
        while self._synced and self.saver.is_done and not self.saver.displaced:
            self.storage.carry_out(self._synced.pop())
