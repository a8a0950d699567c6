"""The pen, the keys and the buttons: a queue that the host fills and the applet empties."""

from palmsim.pocketc.host import SIDE, Code, Event, Host
from palmsim.pocketc.status import Listening, Waiting
from palmsim.pocketc.values import Char, from_text, to_char

_QUEUE_LIMIT = 10
_PEN = (Code.PEN_DOWN, Code.PEN_UP, Code.PEN_MOVE)
_TAPS_AND_KEYS = (Code.PEN_DOWN, Code.PEN_UP, Code.KEY)


class Events:
    def __init__(self, host: Host) -> None:
        self.hooks_buttons = False
        self.hooks_menu = False
        self._host = host
        self._queue: list[Event] = []
        self._x = self._y = 0
        self._key = Char(0)

    def post(self, event: Event) -> None:
        """A full queue loses what matters least."""
        queue = self._queue
        if event.code == Code.NOTHING and queue:
            return
        if len(queue) == _QUEUE_LIMIT:
            if event.code == queue[-1].code != Code.KEY:
                queue.pop()
            elif event.code == Code.PEN_MOVE:
                return
            else:
                del queue[self._least_wanted()]
        queue.append(event)

    def drop_taps_and_keys(self) -> None:
        self._queue = [event for event in self._queue if event.code not in _TAPS_AND_KEYS]

    def event(self, patience: int) -> Waiting:
        """0 does not wait, 1 waits for ever, and more waits so many ticks."""
        until = self._host.ticks() + patience if patience > 1 else None
        while not self._queue:
            if patience == 0 or (until is not None and self._host.ticks() >= until):
                return 0
            yield Listening(until)
        event = self._queue.pop(0)
        if event.code in _PEN:
            self._x, self._y = event.x, event.y
        elif event.code == Code.KEY:
            self._key = _letter(event)
        return int(event.code)

    def wait(self) -> Waiting:
        self.drop_taps_and_keys()
        return self._await(Code.PEN_UP, Code.KEY)

    def waitp(self) -> Waiting:
        self.drop_taps_and_keys()
        yield from self._await(Code.PEN_UP)
        return 0

    def getc(self) -> Waiting:
        return self._await(Code.KEY)

    def penx(self) -> int:
        return self._x

    def peny(self) -> int:
        return self._y

    npenx, npeny = penx, peny  # The screen has one density.

    def key(self) -> Char:
        return self._key

    def pstate(self) -> int:
        held = self._host.held
        self._x, self._y = held.x, held.y
        return 1 if held.pen else 0

    def bstate(self) -> int:
        held = self._host.held
        if held.page_down:
            return -1
        return 1 if held.page_up else 0

    def hookhard(self, on: int) -> None:
        self.hooks_buttons = bool(on)

    def hookmenu(self, on: int) -> None:
        self.hooks_menu = bool(on)

    def _await(self, *wanted: Code) -> Waiting:
        """Pass over other events. A key gives its char, and a pen-up on the screen -1."""
        while True:
            while not self._queue:
                yield Listening()
            event = self._queue.pop(0)
            if event.code not in wanted:
                continue
            if event.code == Code.KEY:
                return _letter(event)
            if event.y < SIDE:
                self._x, self._y = event.x, event.y
                return -1

    def _least_wanted(self) -> int:
        """The first of two like neighbours, or else the last move, or else the oldest."""
        codes = [event.code for event in self._queue]
        for place in range(len(codes) - 1):
            if codes[place] == codes[place + 1] != Code.KEY:
                return place
        moves = [place for place, code in enumerate(codes) if code == Code.PEN_MOVE]
        return max(moves, default=0)


def _letter(event: Event) -> Char:
    return to_char(from_text(event.key))
