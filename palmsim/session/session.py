"""A device, joined to the storage that a host hands it."""

from collections import deque
from collections.abc import Mapping
from datetime import datetime

from palmsim.applet.system import FIXED_START, Setup
from palmsim.apps.manifests import SOFTWARE
from palmsim.device.device import Device
from palmsim.events import Event, Notice, Restart, ShutDown
from palmsim.outputs import Copy, IgnoreInput, Paste, Tone
from palmsim.session.catalog import Catalog
from palmsim.storage.base import Storage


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
        self.memory = storage.open()
        self.notices: list[str] = []  # All that have been handed on, for a run that nobody sees.
        self._tones: deque[Tone] = deque(maxlen=32)
        self._copied: str | None = None
        self._pasted: str | None = None
        self._ignoring_until = 0
        self._closed = False
        setup = Setup(
            seed,
            start,
            overrides or {},
            place=storage.place,
            can_beam=storage.can_beam,
            beam_place=storage.beam_place,
            failures="".join(catalog.failures),
            on_page=storage.on_page,
        )
        self.device = Device(SOFTWARE, catalog.applets, self.memory, setup, strict=strict)

    def send(self, event: Event) -> None:
        if isinstance(event, Restart):
            self._ignoring_until = 0  # The ticks start again.
        self.device.send(event)
        self._pass_on_outputs()

    def sync(self, *, thoroughly: bool = False) -> None:
        """Tell the device what has come from outside."""
        self._pass_on_outputs()
        for event in self.storage.news(thoroughly=thoroughly):
            if isinstance(event, Notice):
                self.notices.append(event.text)
            self.send(event)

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
        try:
            self.device.send(ShutDown())
        finally:
            self._pass_on_outputs()
            news = self.storage.close()
        return [event.text for event in news if isinstance(event, Notice)]

    def _pass_on_outputs(self) -> None:
        for output in self.device.take_outputs():
            match output:
                case Tone():
                    self._tones.append(output)
                case Copy(text):
                    self._copied = text
                case Paste(text):
                    self._pasted = text
                case IgnoreInput(until):
                    self._ignoring_until = until
                case _:
                    self.storage.carry_out(output)
