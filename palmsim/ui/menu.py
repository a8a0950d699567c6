"""The menu bar with its pull-downs, and the command prompt."""

from collections.abc import Callable, Iterator

from palmsim.geometry import SCREEN, Rect
from palmsim.graphics.art import INK, PAPER, picture
from palmsim.graphics.fonts import BOLD
from palmsim.graphics.screen import Screen
from palmsim.ui.form import Form, MenuItem, Menus, Target, Widget
from palmsim.ui.lists import ROW, draw_shadowed_box
from palmsim.work import Work

_BAR = Rect(1, 1, 157, 12)
_SEPARATOR_HEIGHT = 5
_MARK_WIDTH = 10


def find_shortcut(menus: Menus, letter: str) -> MenuItem | None:
    items = (item for menu in menus.values() for item in menu if item)
    return next((item for item in items if item.shortcut.lower() == letter.lower()), None)


class _PullDown:
    """Where one menu's title and rows lie."""

    def __init__(self, title: str, x: int, entries: list[MenuItem | None]) -> None:
        self.title = Target(title, Rect(x, 1, BOLD.width(title) + 7, 12))
        self.items = items = [item for item in entries if item]
        letters = max((BOLD.width(item.shortcut) for item in items), default=0)
        column = _MARK_WIDTH + letters
        widths = [BOLD.width(item.label) + (7 + column if item.shortcut else 0) for item in items]
        width = min(max(widths, default=0) + 6, SCREEN.width - 3)
        left, y = min(x + 1, SCREEN.width - 2 - width), 14
        self.shortcut_x = left + width - 3 - column
        self.rows: list[tuple[MenuItem | None, Rect]] = []
        for entry in entries:
            self.rows.append((entry, Rect(left, y, width, ROW if entry else _SEPARATOR_HEIGHT)))
            y = self.rows[-1][1].bottom
        self.bounds = Rect(left, 14, width, y - 14)


class _Menus(Widget):
    """The bar and its open pull-down. It takes every key, and the pen anywhere on the screen."""

    focusable = False

    def __init__(
        self, menus: Menus, lit: MenuItem | None, choose: Callable[[MenuItem], None]
    ) -> None:
        super().__init__("", SCREEN)
        self._all, self._lit, self._choose = menus, lit, choose
        self._menus: list[_PullDown] = []
        for title, entries in menus.items():
            x = self._menus[-1].title.bounds.right if self._menus else 5
            self._menus.append(_PullDown(title, x, entries))
        self._open = next((m for m in self._menus if self._lit in m.items), self._menus[0])

    def targets(self) -> Iterator[Target]:
        yield from (Target(item.label, row) for item, row in self._open.rows if item)
        yield from (menu.title for menu in self._menus)

    def draw(self, screen: Screen) -> None:
        screen.rect((0, 0, SCREEN.width, 15), PAPER)
        draw_shadowed_box(screen, self._open.bounds)
        draw_shadowed_box(screen, _BAR)
        screen.rect(self._open.bounds._replace(height=1), PAPER)
        for menu in self._menus:
            screen.text(menu.title.bounds.x + 4, 1, menu.title.name, BOLD)
        screen.invert(self._open.title.bounds)
        for item, row in self._open.rows:
            if item is None:
                screen.checker((row.x, row.y + 2, row.width, 1), odd=(row.x + row.y) % 2 == 1)
                continue
            screen.text(row.x + 3, row.y, BOLD.fit(item.label, row.width - 6), BOLD)
            if item.shortcut:
                screen.bitmap(self._open.shortcut_x, row.y, picture("icons", "command-stroke"))
                screen.text(self._open.shortcut_x + _MARK_WIDTH, row.y, item.shortcut, BOLD)
            if item == self._lit:
                screen.invert(row)

    def press(self, form: Form, x: int, y: int) -> None:
        self.drag(form, x, y)
        if not (_BAR.grown(1).contains(x, y) or self._open.bounds.contains(x, y)):
            form.close()

    def drag(self, form: Form, x: int, y: int) -> None:
        self._open = next((m for m in self._menus if m.title.bounds.contains(x, y)), self._open)
        self._lit = next((item for item, row in self._open.rows if row.contains(x, y)), None)

    def cancel(self) -> None:
        self._lit = None

    def release(self, form: Form) -> None:
        if self._lit:
            self._choose(self._lit)

    def key(self, form: Form, name: str) -> bool:
        items = self._open.items
        if name in ("left", "right", "tab"):
            index = self._menus.index(self._open) + (-1 if name == "left" else 1)
            self._open, self._lit = self._menus[index % len(self._menus)], None
        elif name in ("up", "down", "pageup", "pagedown") and items:
            step = -1 if name.endswith("up") else 1
            index = items.index(self._lit) + step if self._lit in items else min(step, 0)
            self._lit = items[index % len(items)]
        elif name == "enter":
            self.release(form)
        elif name == "escape":
            form.close()
        elif item := find_shortcut(self._all, name.removeprefix("ctrl+")):
            self._choose(item)
        return True


class MenuBar(Form):
    opaque = False

    def __init__(self, menus: Menus, lit: MenuItem | None, chosen: Callable[[MenuItem], object]):
        def choose(item: MenuItem) -> None:
            chosen(item)
            self.close()
            item.action()

        super().__init__()
        self.widgets = [_Menus(menus, lit, choose)]


class CommandPrompt(Form):
    """Waits for a shortcut's letter, then names the item for a moment before doing it."""

    opaque = False

    def __init__(self, menus: Menus) -> None:
        super().__init__("Command:")
        self._all = menus

    def start(self) -> None:
        self.after(150, self.close)

    def draw_ground(self, screen: Screen) -> None:
        title = BOLD.fit(self.title, 150)
        screen.rect((1, 147, BOLD.width(title) + 5, 13), INK, (1,))
        screen.text(4, 148, title, BOLD, PAPER)

    def pen_down(self, x: int, y: int) -> None:
        self.close()

    def key(self, name: str) -> bool:
        if item := find_shortcut(self._all, name):
            self.cancel_timers()
            self.animate(self._announce(item))
        else:
            self.beep()
            self.close()
        return True

    def _announce(self, item: MenuItem) -> Work[None]:
        self.title = item.label
        yield from [None] * 30
        self.close()
        item.action()
