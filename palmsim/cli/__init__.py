"""The command line."""

from palmsim.cli.start import main

__all__ = ["main"]
