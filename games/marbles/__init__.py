"""Marbles 1.1, a SameGame by Magnus Drougge (2000)."""
