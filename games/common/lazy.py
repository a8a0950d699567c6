"""Names that are imported on first use, so that `palmsim --help` and a launch stay quick."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any


def lazy(name: str) -> Callable[..., Any]:
    """Stands for the function at "module:name", and imports it when it is called."""
    return lambda *arguments, **options: resolve_name(name)(*arguments, **options)


def lazy_attributes(package: str, names: list[str], *modules: str) -> Callable[[str], Any]:
    """A package's `__getattr__`, which imports its modules in turn until one has the name."""

    def find(name: str) -> Any:
        for module in modules if name in names else ():
            if found := getattr(resolve_name(f"{package}.{module}"), name, None):
                return found
        raise AttributeError(f"module {package!r} has no attribute {name!r}")

    return find
