"""The time and the date, sleeping, and sound."""

from datetime import datetime, timedelta

from palmsim.pocketc.host import TICKS_A_SECOND, Beep, Host, StartTone
from palmsim.pocketc.status import Sleeping, Waiting
from palmsim.pocketc.values import INT_MAX, INT_MIN, Value, wrap

_EPOCH = datetime(1904, 1, 1)
_MONTHS = b"Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()
_TICK = 1000 // TICKS_A_SECOND  # In milliseconds.
_NAP = 5  # The original looked at the clock every so many ticks.
_SOUNDS = range(1, 8)
_LOUDEST = 64
_TONE_LIMIT = 0xFFFF  # Palm OS took a pitch and a length of 16 bits.


class ClockCalls:
    def __init__(self, host: Host) -> None:
        self._host = host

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
        half = b"am" if when.hour < 12 else b"pm"
        return b"%d:%02d %s" % (when.hour % 12 or 12, when.minute, half)

    def datex(self, seconds: int, style: int) -> Value:
        when = _moment(seconds)
        if style == 0:
            return when.year * 10_000 + when.month * 100 + when.day
        if style == 1:
            return b"%d/%d/%02d" % (when.month, when.day, when.year % 100)
        return b"%s %d, %d" % (_MONTHS[when.month - 1], when.day, when.year)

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


def palm_seconds(when: datetime) -> int:
    """As a Palm counts them, from 1904."""
    return (when.replace(tzinfo=None) - _EPOCH) // timedelta(seconds=1)


def _moment(seconds: int) -> datetime:
    return _EPOCH + timedelta(seconds=seconds - INT_MIN)


def _fields(number: int) -> tuple[int, int, int]:
    """As in 19990804, or 134501."""
    return number // 10_000, number // 100 % 100, number % 100
