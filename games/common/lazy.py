"""Names that are imported on first use, so that `palmsim --help` and a launch stay quick."""

from collections.abc import Callable, Mapping
from pkgutil import resolve_name
from typing import Any


def lazy(name: str) -> Callable[..., Any]:
    """Stands for the function at "module:name", and imports it when it is called."""
    return lambda *arguments, **options: resolve_name(name)(*arguments, **options)


def lazy_attributes(package: str, homes: Mapping[str, str]) -> Callable[[str], Any]:
    """A package's `__getattr__`, which finds each of these names at its "module:name"."""

    def find(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return resolve_name(homes[name])

    return find
