import json
from datetime import date

import pytest

from games.common.commands import Request
from games.common.numbers import number_of_day
from games.hattrick.manifest import MANIFEST
from games.hattrick.notation import parse_deal
from games.hattrick.rules import Position
from tests.games.command_line import CommandLine

DEAL = Position.numbered(7)


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    return CommandLine(MANIFEST.commands, capsys, monkeypatch, tmp_path)


def test_play_only_makes_a_request(cli):
    assert cli.run("play") == Request(None, 0)
    assert cli.run("play 0") == Request(0)
    assert cli.run("play today") == Request(today=True)
    assert cli.run("play -", str(DEAL)) == Request(text=" ".join(DEAL.deal))


def test_what_show_prints_can_be_read(cli):
    assert parse_deal(cli.output("show 7")) == DEAL
    assert parse_deal(cli.output("show -", str(DEAL))) == DEAL
    assert cli.output("show today") == cli.output(f"show {number_of_day(date.today())}")


def test_a_solution_can_be_replayed_in_either_form(cli):
    [result] = cli.json("solve 7")
    assert list(result) == ["winnable", "moves", "draws", "score"]
    assert result["score"] == 19_600 + 100 * (23 - result["draws"])
    replayed = [{"cleared": True, "draws": result["draws"], "score": result["score"]}]
    assert cli.json("replay 7 -", json.dumps(result)) == replayed
    text = cli.output("solve 7")
    assert str(DEAL) in text
    assert cli.json("replay -", text) == replayed


def test_a_deal_that_cannot_be_won(cli):
    # No 2 can ever be taken: every ace and 3 is covered by one.
    deal = "AAAA333355556666KK\n4272427244\n7788889999TTTTJJJJQQQQKK"
    assert cli.json("solve -", deal)[0]["winnable"] is False
    assert "# Not winnable" in cli.output("solve -", deal)


def test_every_deal_is_solved_in_order(cli):
    cli.write("deals.txt", "\n".join(" ".join(Position.numbered(n).deal) for n in (2, 3)))
    assert cli.json("solve 1 deals.txt 4") == [cli.json(f"solve {n}")[0] for n in (1, 2, 3, 4)]
    assert "# Deal from deals.txt (2 of 2)" in cli.output("solve deals.txt")
    assert cli.error("show deals.txt").startswith("deals.txt: there are 2 deals")


def test_replay_counts_the_time(cli):
    game = "7\nmoves: TS draw +4.5 take"
    assert cli.json("replay -", game) == [{"cleared": False, "draws": 1, "score": 2500}]
    assert "With 80 seconds left, the total is 10,500." in cli.output("replay -", game)


@pytest.mark.parametrize(
    ("words", "stdin", "message"),
    [
        ("solve 7 gone.txt", "", "gone.txt: cannot read the deal: no such file"),
        ("show -", str(DEAL).replace("TS", "TC"), "input: lines 3 and 4: TC appears twice"),
        ("show -", "#" * (64 * 1024 + 1), "larger than 64 KiB, the limit for a deal file"),
        ("replay 7 -", " " * (64 * 1024 + 1), "larger than 64 KiB, the limit for a moves file"),
        ("play 1000000000", "", "1000000000: a layout's number is from 0 to 999,999,999"),
        ("show -1", "", "a layout's number is from 0"),
        ("show " + "9" * 5000, "", "a layout's number is from 0"),
        ("replay 7 -", "TS 4D", "standard input: move 2: 4D is covered by 3S and 4H"),
        ("replay 7 -", "TS draw \x1b[2J", r"move 3: '\x1b' is not a card"),
        ("replay 7", "", "7: no moves"),
        ("replay - moves.txt", "7 moves: TS", "this game has its own moves"),
        ("replay 7 -", "8 moves: draw", "this is a game on another deal"),
        ("replay - -", "", "only once"),
        ("solve - -", "", "only once"),
    ],
    ids=lambda value: value[:20],
)
def test_errors(cli, words, stdin, message):
    assert message in cli.error(words, stdin)


@pytest.mark.parametrize("moves", ["7 moves: TS", "My moves: TS", f"{DEAL}\nmoves: TS"])
def test_moves_may_come_with_their_own_deal(cli, moves):
    assert cli.json("replay 7 -", moves)[0]["score"] == 2_600
