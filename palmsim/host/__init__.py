"""The window, mouse, keyboard and speaker: the only package that imports pygame."""
