"""What an applet asks of Palm OS: facts, endings, dialogs, the clock and sound."""

from datetime import datetime, timedelta

from palmsim.pocketc import status
from palmsim.pocketc.host import TICKS_A_SECOND, Action, Beep, Host, Print, SetClipboard, StartTone
from palmsim.pocketc.status import Ended, Sleeping, Stop, Waiting
from palmsim.pocketc.values import INT_MAX, INT_MIN, Fault, Value, as_text, from_text, short, wrap
from palmsim.words import MONTHS, clock_time

FIXED_ANSWERS = {
    "mathlib": 1,
    "version": 714,
    # The serial port never opens.
    "seropen": -1,
    "sersend": -1,
    "serrecv": 256,
    **dict.fromkeys(("serclose", "serdata", "serbuffsize"), 0),
    # The screen is black and white, as it was before Palm OS 3.5.
    "getcolordepth": 1,
    **dict.fromkeys(("setfgi", "setbgi", "settextcolori", "setfg", "setbg", "settextcolor"), 0),
    **dict.fromkeys(("rgbtoi", "setcolordepth", "getuicolor", "choosecolori"), 0),
    **dict.fromkeys(("pushdraw", "popdraw", "drawnative", "bitmaprm", "enableresize"), 0),
}

# Palm OS 3.1, as a number and as text; no serial number; and the clock's rate.
_FACTS: dict[int, Value] = {1: 0x0310_3000, 2: b"3.1", 3: b"", 4: TICKS_A_SECOND}

_EPOCH = datetime(1904, 1, 1)
_TICK = 1000 // TICKS_A_SECOND  # In milliseconds.
_NAP = 5  # The original looked at the clock every so many ticks.
_SOUNDS = range(1, 8)
_LOUDEST = 64
_TONE_LIMIT = 0xFFFF  # Palm OS took a pitch and a length of 16 bits.


class SystemCalls:
    def __init__(self, host: Host, code_size: int) -> None:
        self.last_function = 0  # The one given to `atexit`.
        self._host = host
        self._code_size = code_size

    def getsysval(self, which: int) -> Value:
        if which == 0:
            return from_text(self._host.user_name())
        if which not in _FACTS:
            raise Fault("unsupported arg to getsysval()", address=0xFFFF)
        return _FACTS[which]

    def resetaot(self) -> None:
        self._host.perform(Action.STAY_AWAKE)

    def atexit(self, function: int) -> None:
        if not 0 <= function <= self._code_size:
            raise Fault("Invalid function pointer in atexit()")
        self.last_function = function

    def exit(self) -> None:
        raise Stop(Ended("exit"))

    def launch(self, creator: bytes) -> None:
        code = as_text(creator[:4])
        if self._host.has_application(code):
            raise Stop(Ended("exit", launch=code))

    # Text in and out

    def puts(self, text: bytes) -> None:
        self._host.perform(Print(as_text(text)))

    def clear(self) -> None:
        self._host.perform(Action.CLEAR_OUTPUT)

    def alert(self, text: bytes) -> Waiting:
        yield status.Tell(as_text(text))
        return 0

    def confirm(self, text: bytes) -> Waiting:
        yes = yield status.AskYesNo(as_text(text))
        return 1 if yes else 0

    def getsd(self, prompt: bytes, default: bytes = b"") -> Waiting:
        return _typed(status.Ask(as_text(prompt), as_text(default)))

    gets = getsd

    def getsi(self, x: int, y: int, width: int, default: bytes) -> Waiting:
        return self.getsm(x, y, width, 1, default)

    def getsm(self, x: int, y: int, width: int, lines: int, default: bytes) -> Waiting:
        return _typed(
            status.AskInField(short(x), short(y), short(width), short(lines), as_text(default))
        )

    def clipget(self) -> bytes:
        return from_text(self._host.clipboard())

    def clipset(self, text: bytes) -> None:
        self._host.perform(SetClipboard(as_text(text)))

    # The clock, and sound

    def ticks(self) -> int:
        return self._host.ticks() & INT_MAX

    def seconds(self) -> int:
        return wrap(palm_seconds(self._host.now()) + INT_MIN)

    def time(self, style: int) -> Value:
        return self.timex(self.seconds(), style)

    def date(self, style: int) -> Value:
        return self.datex(self.seconds(), style)

    def timex(self, seconds: int, style: int) -> Value:
        when = _moment(seconds)
        if style == 0:
            return when.hour * 100 + when.minute
        if style == 2:
            return when.hour * 10_000 + when.minute * 100 + when.second
        return clock_time(when).encode()

    def datex(self, seconds: int, style: int) -> Value:
        when = _moment(seconds)
        if style == 0:
            return when.year * 10_000 + when.month * 100 + when.day
        if style == 1:
            return b"%d/%d/%02d" % (when.month, when.day, when.year % 100)
        return f"{MONTHS[when.month - 1]} {when.day}, {when.year}".encode()

    def secondsx(self, date: int, time: int) -> int:
        """Too many days or hours run on. A year or month that cannot be is the nearest that can."""
        year, month, day = _fields(date)
        hours, minutes, seconds = _fields(time)
        first = datetime(min(max(year, 1904), 2040), min(max(month, 1), 12), 1)
        later = timedelta(days=day - 1, hours=hours, minutes=minutes, seconds=seconds)
        return wrap(palm_seconds(first + later) + INT_MIN)

    def sleep(self, milliseconds: int) -> Waiting:
        naps = (milliseconds // _TICK + _NAP - 1) // _NAP
        return self._pause(naps * _NAP)

    def beep(self, sound: int) -> None:
        self._host.perform(Beep(sound if sound in _SOUNDS else 1))

    def tone(self, hertz: int, milliseconds: int) -> Waiting:
        if hertz <= 0 or milliseconds <= 0:
            return self._pause(0)
        self.tonea(hertz, milliseconds, _LOUDEST)
        return self._pause((min(milliseconds, _TONE_LIMIT) + _TICK - 1) // _TICK)

    def tonea(self, hertz: int, milliseconds: int, volume: int) -> None:
        if min(hertz, milliseconds, volume) <= 0:
            self._host.perform(StartTone(0, 0, 0))
        else:
            loudness = min(volume / _LOUDEST, 1)
            length = min(milliseconds, _TONE_LIMIT)
            self._host.perform(StartTone(min(hertz, _TONE_LIMIT), length, loudness))

    def _pause(self, ticks: int) -> Waiting:
        until = self._host.ticks() + ticks
        while self._host.ticks() < until:
            yield Sleeping(until)
        return 0


def _typed(dialog: status.Ask | status.AskInField) -> Waiting:
    answer = yield dialog
    return from_text(answer) if isinstance(answer, str) else b""


def palm_seconds(when: datetime) -> int:
    """As a Palm counts them, from 1904."""
    return (when.replace(tzinfo=None) - _EPOCH) // timedelta(seconds=1)


def _moment(seconds: int) -> datetime:
    return _EPOCH + timedelta(seconds=seconds - INT_MIN)


def _fields(number: int) -> tuple[int, int, int]:
    """As in 19990804, or 134501."""
    return number // 10_000, number // 100 % 100, number % 100
