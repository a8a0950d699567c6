"""Two handhelds, used in any order, hold just what a plain model says that they must."""

import errno
import json
import shutil
import tempfile
from copy import deepcopy
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import count
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from palmsim.apps.memos import MemoPlace
from palmsim.cli import main
from palmsim.drive import Stylus
from palmsim.events import Open
from palmsim.formats import memodb, pdb
from palmsim.storage.databases import Databases
from palmsim.storage.datafile import DataFile
from palmsim.storage.memory import Memory
from palmsim.storage.memos import Memos
from palmsim.storage.trash import Trash
from tests.games.playing import first_move
from tests.inside import session_of

MARK = "#"  # Tells the model's memos from the samples.
either = st.sampled_from([0, 1])


@dataclass
class Contents:
    memos: set = field(default_factory=set)  # Texts.
    databases: dict = field(default_factory=dict)  # Versions, by name. A higher is a later.
    games: int | set = field(default_factory=set)
    run: tuple | None = None  # Marbles' board and moves.
    trash: set = field(default_factory=set)

    def install(self, name, version):
        if self.databases.get(name, version) != version:
            self.trash.add((name, self.databases[name]))
        self.databases[name] = version

    def restore(self, backup, rescue=False):
        self.memos |= backup.memos
        self.games |= backup.games
        self.trash |= backup.trash
        for name, version in backup.databases.items():
            if rescue or version >= self.databases.get(name, 0):
                self.install(name, version)
            else:
                self.trash.add((name, version))
        if not self.run or not backup.run or self.run == backup.run:
            self.run = self.run or backup.run
        elif rescue or (backup.run[1] and not self.run[1]):
            self.trash.add(self.run)
            self.run = backup.run
        elif backup.run[1]:
            self.trash.add(backup.run)


def run_in(store):
    game = store.get("game")
    return game and (game["layout"][0], tuple(game["moves"]))


def contents_of(memory):
    trash, trashed = Trash(memory), set()
    for item in trash.items():
        data = trash.content(item)
        if item.kind == "game":
            trashed |= {run_in(json.loads(data))} if item.name == "marbles" else set()
        elif item.kind == "memo":
            trashed.add(pdb.decode(data).records[0].data[:-1].decode())
        else:
            trashed.add((item.name, int(pdb.decode(data).records[0].data)))
    texts = [memo.text for memo in Memos(memory) if MARK in memo.title[:20]]
    assert len(texts) == len(set(texts)), "a memo is doubled"
    return Contents(
        set(texts),
        {each.name: int(each.read().records[0].data) for each in Databases(memory).installed()},
        len(memory.store("hattrick", "statistics")),
        run_in(memory.own_store("marbles")),
        trashed,
    )


class Handheld:
    def __init__(self, folder, seeds):
        self.folder, self._seeds = folder, seeds
        self.model = Contents()
        self.saved = None  # While its disk is full: what the disk still holds.
        self.earlier = None  # A window that has had the handheld taken from it.
        self.stylus = self.new_window()

    def new_window(self):
        return Stylus(data_dir=self.folder, seed=next(self._seeds))

    @property
    def memory(self):
        return session_of(self.stylus).memory

    def command(self, *words):
        status = main([*map(str, words), "--data-dir", str(self.folder)])
        session_of(self.stylus).sync()
        return status

    def take_in(self, path, dropped):
        if dropped or self.saved:
            self.stylus.drop(path)
            self.stylus.text()
        else:
            assert self.command("install", path) == 0

    def open_memo(self, index):
        text = sorted(self.model.memos)[index % len(self.model.memos)]
        number = next(memo.id for memo in Memos(self.memory) if memo.text == text)
        session_of(self.stylus).send(Open("memo", MemoPlace(number)))
        return text


class TwoHandhelds(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.place, self.serials = Path(tempfile.mkdtemp()), count(1)
        self.patch, save = pytest.MonkeyPatch(), DataFile.save
        self.full = set()

        def save_if_there_is_room(file, changes, *, durable):
            if file.folder in self.full:
                raise OSError(errno.ENOSPC, "The disk is full")
            save(file, changes, durable=durable)

        self.patch.setattr(DataFile, "save", save_if_there_is_room)
        self.patch.setattr("palmsim.hotsync.desktop.RESCUE_PLACES", [lambda: self.place])
        self.handhelds = [Handheld(self.place / name, self.serials) for name in "ab"]
        self.backups = []

    def teardown(self):
        self.full.clear()
        for handheld in self.handhelds:
            for stylus in filter(None, (handheld.stylus, handheld.earlier)):
                stylus.close()
        self.patch.undo()
        shutil.rmtree(self.place)

    def home(self, which):
        """With any warning read, and no dialog open."""
        handheld = self.handhelds[which]
        handheld.stylus.open("launcher")
        return handheld

    @rule(which=either)
    def finish_a_game(self, which):
        handheld = self.home(which)
        stylus = handheld.stylus
        stylus.open("hattrick")
        stylus.tap("Deal")
        while not stylus.applet.game.scored:
            stylus.tap(first_move(stylus))
        stylus.tap("Take Score")
        handheld.model.games.add(next(self.serials))

    @rule(which=either, moves=either)
    def play_marbles(self, which, moves):
        handheld = self.home(which)
        stylus = handheld.stylus
        stylus.open("marbles")
        stylus.names()
        game, before = stylus.applet.game, handheld.model.run
        assert before in (None, (game.layout.number, tuple(game.moves))), "it did not resume"
        if moves and len(game.moves) < 5:
            stylus.tap(first_move(stylus))
        handheld.model.run = game.layout.number, tuple(game.moves)

    @rule(which=either)
    def write_a_memo(self, which):
        handheld, text = self.home(which), f"{MARK}{next(self.serials)}"
        handheld.stylus.open("memo")
        handheld.stylus.key("ctrl+n")
        handheld.stylus.type(text)
        handheld.model.memos.add(text)

    @rule(which=either, index=st.integers(0, 9), deleting=st.booleans())
    def change_a_memo(self, which, index, deleting):
        handheld = self.home(which)
        if not handheld.model.memos:
            return
        text, more = handheld.open_memo(index), f"{MARK}{next(self.serials)} "
        handheld.model.memos.remove(text)
        if deleting:
            handheld.stylus.key("ctrl+d")
            handheld.stylus.tap("Yes")
            handheld.model.trash.add(text)
        else:
            handheld.stylus.type(more)
            handheld.model.memos.add(more + text)

    @rule(which=either, name=st.sampled_from(["a/b", "A_B"]), dropped=st.booleans())
    def install_a_database(self, which, name, dropped):
        handheld, version = self.handhelds[which], next(self.serials)
        when, record = datetime(1999, 1, 1) + timedelta(version), pdb.PdbRecord(b"%d" % version)
        path = self.place / "in.pdb"
        path.write_bytes(pdb.encode(pdb.Pdb(name, b"DATA", b"Test", (record,), modified=when)))
        handheld.take_in(path, dropped)
        handheld.model.install(name, version)

    @rule(which=either)
    def back_up(self, which):
        handheld, kept = self.home(which), self.place / f"{next(self.serials)}.zip"
        assert handheld.command("backup", self.place / "out") == 0
        shutil.copy(self.place / "out" / "palmsim-backup.zip", kept)
        self.backups.append((kept, deepcopy(handheld.saved or handheld.model)))
        assert (self.place / "out" / f"{memodb.NAME}.pdb").exists()

    @precondition(lambda self: self.backups)
    @rule(which=either, index=st.integers(0, 9), dropped=st.booleans())
    def restore(self, which, index, dropped):
        handheld, (path, contents) = self.handhelds[which], self.backups[index % len(self.backups)]
        handheld.take_in(path, dropped)
        handheld.model.restore(contents)

    @rule(which=either)
    def fill_or_free_the_disk(self, which):
        handheld = self.home(which)
        if handheld.saved:
            self.full.remove(handheld.folder)
            handheld.saved = None
            handheld.stylus.wait(1)
        else:
            self.full.add(handheld.folder)
            handheld.saved = deepcopy(handheld.model)
            handheld.stylus.open("calc")  # So that the warning comes now, and not in mid-play.

    @rule(which=either, how=st.sampled_from(["restart", "another window", "tap the earlier"]))
    def change_windows(self, which, how):
        handheld = self.home(which)
        old = handheld.stylus
        if how == "restart":
            old.close()
        self.full.discard(handheld.folder)
        if how == "tap the earlier" and handheld.earlier:
            handheld.stylus, handheld.earlier = handheld.earlier, None
            handheld.stylus.tap(80, 80)
        else:
            handheld.stylus = handheld.new_window()
        if how != "restart":
            session_of(old).sync()
            old.expect("Tap to bring it back")
            if handheld.earlier:
                handheld.earlier.close()
            handheld.earlier = old
        if handheld.saved:
            unsaved, handheld.model, handheld.saved = handheld.model, handheld.saved, None
            rescues = list(self.place.glob("palmsim-rescue-*.zip"))
            assert rescues or unsaved == handheld.model, "what was unsaved was not rescued"
            for path in rescues:
                handheld.take_in(path, dropped=False)
                handheld.model.restore(unsaved, rescue=True)
                path.unlink()

    @invariant()
    def each_holds_what_it_must(self):
        for handheld in self.handhelds:
            on_disk = Memory(DataFile(handheld.folder).read())
            for memory, model in (
                (handheld.memory, handheld.model),
                (on_disk, handheld.saved or handheld.model),
            ):
                wanted = deepcopy(model)
                wanted.games = len(model.games)
                assert contents_of(memory) == wanted


TestTwoHandhelds = TwoHandhelds.TestCase
TestTwoHandhelds.settings = settings(
    max_examples=settings.default.max_examples // 4, stateful_step_count=40
)
