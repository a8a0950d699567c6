"""The window, mouse, keyboard and speaker: the only package that imports pygame."""

import os
import sys
import warnings
from importlib import import_module

# These are read as the libraries load, so they are set before any module here is imported.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
os.environ.setdefault("SDL_VIDEO_CENTERED", "1")  # A window that grows stays on the desktop.
os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "palmsim")  # Or `python -m` makes it __main__.py.
os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
if sys.platform == "linux":
    # Where D-Bus looks by itself. Failing there, it would fork to start a daemon just for us.
    _bus = f"unix:path={os.environ.get('XDG_RUNTIME_DIR', '/nonexistent')}/bus"
    os.environ.setdefault("DBUS_SESSION_BUS_ADDRESS", _bus)
# pygame loads these if it can, which is slow, and the first one warns. The speaker brings the
# mixer when there is something to hear, and applets may still want the rest.
_SPARE = {"pkg_resources", "pygame.font", "pygame.mixer", "pygame.mixer_music"} - sys.modules.keys()
sys.modules.update(dict.fromkeys(_SPARE))  # type: ignore[arg-type]
try:
    import_module("pygame")
finally:
    for _name in _SPARE:
        del sys.modules[_name]

# pygame-ce warns when the desktop overrules a size. We fit whatever we are given.
warnings.filterwarnings("ignore", "Requested window", RuntimeWarning)
