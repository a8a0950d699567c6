"""What the device tells PocketC's forms. It is apart so that a launch need not load them."""

from abc import ABC, abstractmethod


class Hooks(ABC):
    """A form that sees the buttons before the system does, while it is on top."""

    @abstractmethod
    def takes(self, key: str) -> bool:
        """Return True to keep the key from the system."""

    @abstractmethod
    def sense(self, button: str | None, *, awake: bool) -> None:
        """After each event: the button that is held down, if any, and whether the power is on."""


class Lister(ABC):
    """An application that shows the applets."""

    @abstractmethod
    def relist(self) -> None:
        """One may have been installed or deleted, perhaps by another process."""
