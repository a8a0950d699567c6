"""A host that feeds an applet scripted input, and writes down its calls and their effects."""

import json

from palmsim.cli.console import START, Console
from palmsim.formats import pdb
from palmsim.pocketc.compiler import compile_source
from palmsim.pocketc.host import Code, Event, Held
from palmsim.pocketc.status import Dialog, Listening, Running, Sleeping, Tell
from palmsim.storage.databases import Databases

WITH_RESULT = {"gets", "getsd", "confirm", "random", "event", "wait", "getc", "key"}
WITH_RESULT |= {"penx", "peny", "pstate", "bstate"}
WITHOUT = {"alert", "puts", "clear", "beep", "tone", "sleep", "hookhard", "hookmenu", "waitp"}
WITHOUT |= {"graph_on", "graph_off", "clearg", "title", "text", "textattr", "textalign", "line"}
WITHOUT |= {"rect", "frame", "frame2", "bitmap", "saveg", "restoreg"}
PEN = {"down": Code.PEN_DOWN, "move": Code.PEN_MOVE, "up": Code.PEN_UP}


class Recorder(Console):
    """Its clock moves only when the applet sleeps, or a test sets `tick`."""

    def __init__(self, program, databases=()):
        self.calls, self.effects = [], []
        self.tick = 0
        super().__init__(program, watch=self._note)
        load_databases(self, databases)

    def perform(self, effect):
        self.effects.append(effect)
        super().perform(effect)

    def now(self):
        return START

    def ticks(self):
        return self.tick

    def has_application(self, creator):
        return creator == "memo"

    def play(self, script="", most_calls=10_000):
        """Give it a line of the script each time that it waits. Returns its last status."""
        lines = script.splitlines()
        while len(self.calls) < most_calls:
            status = self.machine.run(1000)
            if isinstance(status, Sleeping):
                self.tick = status.until
            elif isinstance(status, Tell):
                self.machine.answer()
            elif isinstance(status, Listening | Dialog) and lines:
                self._give(lines.pop(0))
            elif status != Running():
                break
        return self.machine.status

    def _give(self, line):
        word, _, rest = line.partition(" ")
        if word in PEN:
            self.held = Held(word != "up", *map(int, rest.split()))
            self.machine.post(Event(PEN[word], self.held.x, self.held.y))
        elif word == "key":
            self.machine.post(Event(Code.KEY, key=chr(int(rest))))
        elif word == "event":
            self.machine.post(Event(Code(int(rest))))
        else:
            self.machine.answer(rest if word == "text" else word == "yes")

    def _note(self, name, arguments, result):
        call = [name, [_plain(argument) for argument in arguments]]
        if name in WITH_RESULT:
            self.calls.append([*call, _plain(result)])
        elif name in WITHOUT:
            self.calls.append(call)


def load_databases(console, databases):
    for database in databases:
        Databases(console.memory)[database.name].load(pdb.encode(database))


def _plain(value):
    return value.decode("latin-1") if isinstance(value, bytes) else value


def recorded_calls(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def applet(body, before=""):
    """A program whose `main` is this, and in which `p` prints a value and a space."""
    return compile_source(f'p(string s) {{ puts(s + " "); }}\n{before}\nmain() {{ {body} }}')


def printed(body, before="", databases=()):
    """What such a program prints. It must end well."""
    console = Console(applet(body, before))
    load_databases(console, databases)
    result = console.run()
    assert (result.end, result.message) == ("ok", None)
    return result.out.strip()


def error(body, before=""):
    result = Console(applet(body, before)).run()
    assert result.end == "vm_error"
    return result.message
