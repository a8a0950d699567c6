import json
import textwrap
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.common.errors import NotationError
from games.marbles.boards import LAST_LEVEL, numbered_board
from games.marbles.notation import format_game, parse_board, parse_boards, parse_game, parse_moves
from games.marbles.rules import Board

ROWS = ("X..", "XOX", "OXX")


@pytest.mark.parametrize(
    "text",
    [
        "X..\nXOX\nOXX",
        "\ufeff\r\n  X##  \r\n\r\n  XOX\r\n  OXX\r\n",
        "X - -\nX O X\nO X X",
        "X,.,.\nX;O;X\nO\tX\tX\n,,",
        "X. .\nX OX\nOXX",
        "X.. / XOX / OXX",
        "| X | . | . |\n| X | O | X |\n| O | X | X |",
        '"X",".","."\n"X","O","X"\n"O","X","X"',
        json.dumps(ROWS),
        json.dumps(ROWS, indent=2),
        repr([list(row) for row in ROWS]),
        "X.. # top row\nXOX #middle\nOXX  # 3rd",
        "Board #12\nX # #\nX O X\nO X X # the floor",
        "3x3\nX..\nXOX\nOXX",
        "3 3\nX..\nXOX\nOXX",
        "3 3 2\nX..\nXOX\nOXX",
        "3x3x4\nX..\nXOX\nOXX",
        "Size: 3x3\nDate: 1999/08/04\nX..\nXOX\nOXX",
        "Width: 3\nHeight: 3\nMy puzzle:\nX..\nXOX\nOXX",
        "X..\nXOX\nOXX\nNotes:\nfrom a magazine",
        "Title: Hard (very)\nPosted 12:30\nX..\nXOX\nOXX\nhttps://example.org/a?id=3",
        "Board: 12\nX..\nXOX\nOXX",
        "X . .; X O X; O X X",
        "X..|XOX|OXX",
        '"X . .", "X O X", "O X X"',
        '["X . .", "X O X", "O X X"]',
        'b = "X../XOX/OXX";',
        'b = "X..\\nXOX\\nOXX\\n"',
        f"import numpy as np\nstart = {ROWS}  # from a friend",
        'BOARD = """\nX..\nXOX\nOXX\n"""',
        '["X..", "XOX",\n "OXX"]',
        "Board:\nX..\nXOX\nOXX\nscore = 4",
        json.dumps({"name": "Mine", "rows": 3, "board": ROWS, "groups": [7, 2]}),
        json.dumps({"id": 4, "grid": [list(row) for row in ROWS], "score": 0}, indent=2),
        json.dumps([list(row) for row in ROWS], indent=2),
        json.dumps({"width": 3, "height": 3, "cells": list("".join(ROWS))}),
        json.dumps({"width": 3, "height": 3, "cells": list("".join(ROWS))}, indent=2),
        "# Board 7\nMy first board\nX..\nXOX\nOXX\nScore: 44",
    ],
)
def test_forms_of_one_board(text):
    assert parse_board(text).rows == ROWS


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("rgb\nbgr", ("rgb", "bgr")),
        ("123", ("123",)),
        ("RRRR # top\nGGBB", ("RRRR", "GGBB")),
        ("AAB\nCCC # bottom row", ("AAB", "CCC")),
        ("2x3\nAAB\nABB", ("AAB", "ABB")),
        ("3x1\n3x1", ("3x1", "3x1")),
        ("3 3 2\n2 1 1\n1 2 2\n1 1 2", ("211", "122", "112")),
        ("3 3 2\n2 1 3\n1 2 2\n1 1 2", ("332", "213", "122", "112")),
        ("2 3 3\n123\n321", ("123", "321")),
        ("2,4,2\n1,2,2,1\n2,2,1,1", ("1221", "2211")),
        ("[[1, 2], [1, 2]]", ("12", "12")),
        ("[0112]", ("0112",)),
        ('{"name": "Mine", "width": 2, "cells": "1122"}', ("11", "22")),
        ("b = [1, 1, 2,\n 2, 1, 2]", ("112", "212")),
        ("b = [[1, 1,\n 2], [2, 1,\n 2]]", ("112", "212")),
        ("[[1], [2]]", ("1", "2")),
        ("2 2\nXX\nOO", ("XX", "OO")),
        ("1 2\nX X\nO O\nX O", ("12", "XX", "OO", "XO")),
        ("123\n231\n312", ("123", "231", "312")),
        ("DEF\nAAA", ("DEF", "AAA")),
        ("abc abc\nABCABC", ("abcabc", "ABCABC")),
        ("A # #\nB A #", ("A..", "BA.")),
        ("# # #\n1 2 1", ("...", "121")),
        ("E   A\nE   B", ("EA", "EB")),
        ("A* @ B!\nA  B B", ("A*@B!", "ABB")),
        ("3x2c3s2:1,3,3,2,2,1", ("133", "221")),
        ("Game ID: 3x2c3s1r:1,0,0,\n2,2,1\n# from a friend", ("1..", "221")),
    ],
)
def test_the_users_own_letters_are_kept(text, rows):
    assert parse_board(text).rows == rows


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "there is no board"),
        ("AAB\n\nAB\nABB", "line 3: this row has 2 cells, not 3"),
        ("AABB\nABB\nABB", "line 1: this row has 4 cells, not 3"),
        ("\nAB\nA.", "line 2: the B at 1,0 is floating"),
        ("A.B\nA.B", "line 2: column 1 is empty"),
        ("A?B\nABB", r"line 1: '\?' is not a ball"),
        ("AB\n@*A", r"line 2: '\*' is not a ball"),
        ("A\x1bB", r"'\\x1b' is not a ball"),
        ("10,1\n1,10", "line 1: '10' is not one cell"),
        ("about 3,1,2\n1,2,3", "line 1: 'about' is not one cell"),
        ("AAB\nABB the floor", "line 2: this row has 11 cells"),
        ("AAB\nABB\nCCC (the floor)", "line 3: this is not a row"),
        ("C C C at the top\nA A B\nA B B", "line 1: this row has 11 cells"),
        ("4x4\nAABB\nAABB", "line 1: the size is given as 4x4, but is 4x2"),
        ("4x3\nXXX\nXOX\nOXX", "line 1: the size is given as 4x3, but is 3x3"),
        ("3 3\nXXX\nXOX", "line 1: the size is given as 3 3, but is 3x2"),
        ("0 X X X\n1 X O X\n2 O X X", "the rows seem to be numbered"),
        ("1,2,3\nX,X,X\nX,O,X", "the columns seem to be numbered"),
        ("red,red\nred,red", "line 1: 'red' is not one cell"),
        ("AA\nmoves: 0,0\nBB\nmoves: 0,0", "line 4: a second game"),
        ("XXX XOX OXX", "'XXX' is not one cell"),
        ("AB\n# Board 2\nAB", "line 2"),
        ("3x2c3s2:1,3,3,2,2", "line 1: a 3x2 game ID has 6 cells, not 5"),
        ("2x1c3s2:1,4", "'4' is not a colour from 1 to 3"),
        ("12x10c3s2#12345", "this is a random seed"),
        ("samegame.html#12x10c3s2%2312345", "this is a random seed"),
        ("2 2\n1 1\n2 2", "line 1: '2 2' could be the size or a row"),
        ("3 3 3\n1 2 3\n3 2 1\n1 1 2", "line 1: '3 3 3' could be the size or a row"),
        ("3 2\n1 1\n2 2\n1 2", "could be the size or a row"),
        ("3 4 2\nAAB\nABB", "the size is given as 3 4 2, but is 3x2"),
        ("2 3 2\nABC\nABC", "the size gives 2 for the kinds, but there are 3"),
        ('{"width": 2, "board": ["AAB", "ABB"]}', "the width is given as 2, but is 3"),
        ("a = [[1,2],[1,2]]\nb = [[2,1],[2,1]]", "line 2: 'a' or 'b' could be the board"),
        ('{"columns": [[1,2],[1,2]]}', "'columns' could run up or down"),
        ("AAB:\nABB\nABB", "line 1: ':' is not a ball"),
        ("Top: AAB\nABB\nABB", "line 1: ':' is not a ball"),
        ('b = "AAC"\n"ABB"\n"ABB"', "line 1: this is not a row"),
        ("AAB\nABB\nNext:\nBBA\nBAB", "line 3: "),
        ("AAB\nGrid:\nABB", "line 2: ':' is not a ball"),
        ("Board: X..\nXOX\nOXX", "line 1: ':' is not a ball"),
        ("AAB\nboard = ['ABB', 'ABB']", "line 2: this is not a row"),
        ('{"name": "Mine", "data": "1122"}', "'name' or 'data' could be the board"),
        ('{"width": 2.0, "cells": "AABB"}', "'width' must be a whole number"),
        ('{"size": 2, "cells": "AABBAB"}', "the height is given as 2, but is 3"),
        ('[["red", "red"], ["red", "red"]]', "'red' is not one cell"),
        ("2x1:1,1\n2x1 2,2", "some cells stand outside"),
        ("AAB\nNext:ABB", "line 2: ':' is not a ball"),
        ("2x1:1,1\n2x1:2,2", "there are 2 boards"),
    ],
)
def test_faults_are_named(text, message):
    with pytest.raises(NotationError, match=message):
        parse_board(text)


@pytest.mark.parametrize(
    "text",
    [
        "b=[[1,2,2],[2,1,1]]",
        "[[1 2 2]\n [2 1 1]]",
        "((1, 2, 2), (2, 1, 1))",
        "https://example.org/samegame.html#3x2c3s2%3A1%2C2%2C2%2C2%2C1%2C1",
        "<https://example.org/samegame.html#3x2c3s2:1,2,2,2,1,1>",
        '{"id": "3x2c3s2:1,2,2,2,1,1", "score": 4}',
    ],
)
def test_a_board_in_a_programs_syntax(text):
    assert parse_board(text).rows == ("122", "211")


@pytest.mark.parametrize(
    "text",
    [
        "int b[2][3] = {{1,2,2},{2,1,1}};",
        "int[][] b = new int[][] {\n  {1, 2, 2}, // top\n  {2, 1, 1}\n};",
        "let b: Vec<Vec<u8>> = vec![vec![1, 2, 2], vec![2, 1, 1]];",
        "b := [][]int{{1, 2, 2}, {2, 1, 1}}",
        "b = np.array([[1, 2, 2],\n  [2, 1, 1]], dtype=np.int8)",
        "array([[1, 2, 2],\n  [2, 1, 1]])",
        "b = [1 2 2; 2 1 1];",
        "const game = {cols: 3, rows: 2, grid: [[1,2,2],[2,1,1]], score: 0};",
        "b = reversed([[2, 1, 1], [1, 2, 2]])",
        "let columns = [\n[1, 2],\n[2, 1]\n];",
        json.dumps([["A", "B"], ["B", "A"]], indent=2) + "\nfrom a friend",
        "[" * 50_000,
        "[X][O]\n[O][X]",
        "[[1 2\n 2 1]\n [1 1\n 2 2]]",
        "b = " + "[" * 50_000,
    ],
    ids=lambda text: text[:20],
)
def test_code_that_is_not_a_literal_is_refused(text):
    with pytest.raises(NotationError, match="this is not a row, nor JSON or a Python"):
        parse_board(text)


def test_each_of_several_boards_has_its_own_width():
    text = '{"width": 2, "cells": "AABBAB"}\n{"width": 3, "cells": "AABBAB"}'
    assert [board.rows for board in parse_boards(text)] == [("AA", "BB", "AB"), ("AAB", "BAB")]


def test_the_manuals_one_line_boards():
    manual = (Path(__file__).parents[3] / "docs/formats.md").read_text(encoding="utf-8")
    lines = manual.partition("is the board above:")[2].split("```")[1].strip().splitlines()
    assert [parse_board(line).rows for line in lines] == [ROWS] * 5


def test_each_named_board_is_one_of_several():
    text = json.dumps([{"id": 1, "board": ["AB", "AB"]}, {"id": 2, "board": ["BB", "AA"]}])
    assert [board.rows for board in parse_boards(text)] == [("AB", "AB"), ("BB", "AA")]


def saved(*history, place=1, game="Same Game"):
    fields = [("SAVEFILE", "Puzzles"), ("GAME", game), ("CPARAMS", "3x2c3s2")]
    fields += [("DESC", "1,2,2,1,3,3"), ("STATEPOS", str(place)), *history]
    return "\n".join(f"{name:8}:{len(value)}:{value}" for name, value in fields)


def test_a_saved_game_is_read_as_it_stood():
    history = [("MOVE", "M0,3"), ("MOVE", "M3,4"), ("RESTART", "1,2,2,1,3,3")]
    boards = [parse_board(saved(*history, place=place)) for place in (1, 2, 3, 4)]
    assert list(map(str, boards)) == ["122\n133", "22.\n33.", "...\n22.", "122\n133"]
    assert {board.score for board in boards} == {0}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (saved(game="Mines"), "line 2: this is a saved game of 'Mines'"),
        (saved().replace("DESC", "DISC"), "has no DESC line"),
        (saved().replace("3x2", "3y2"), "line 3: .* do not make a game ID"),
        (saved(place=2), "line 5: this saved game has no state '2'"),
        (saved(("MOVE", "M0,1"), place=2), "line 6: the move 'M0,1' is not a group"),
    ],
)
def test_faults_of_a_saved_game(text, message):
    with pytest.raises(NotationError, match=message):
        parse_board(text)


def test_a_game_id_a_line():
    assert [board.rows for board in parse_boards("2x1:1,1\n1x2c3:2,3")] == [("11",), ("2", "3")]


def test_published_games(reference):
    for game in json.loads((reference / "marbles/published_games.json").read_text())["games"]:
        assert list(parse_board("\n".join(game["board"])).rows) == game["board"]
        assert list(map(list, parse_moves(json.dumps(game)))) == game["moves"]


@pytest.mark.parametrize(
    "text",
    [
        "3,9 10,0",
        "3, 9\r\n\r\n10 , 0  # last",
        "(3, 9), (10, 0)",
        "3,9;10,0",
        "sep=;\n3;9\n10;0",
        "column\trow\n3\t9\n10\t0",
        '"3","9"\n"10","0"',
        "[[3,9],[10,0]]",
        json.dumps([[3, 9], [10, 0]], indent=2),
        json.dumps({"clearable": None, "moves": [[3, 9], [10, 0]], "score": 4}),
    ],
)
def test_forms_of_moves(text):
    assert parse_moves(text) == ((3, 9), (10, 0))


@pytest.mark.parametrize(
    "word", ["3", "3,", "-1,0", "a,b", "1.5,2", "row,column", "1 2 3", "²,1", "#REF!,2"]
)
def test_bad_moves(word):
    with pytest.raises(NotationError, match=r"line 2: move 2: '.*' is not a column,row pair"):
        parse_moves(f"0,0\n{word}")


@pytest.mark.parametrize(
    "board",
    [
        numbered_board(7, LAST_LEVEL),
        *map(Board.from_rows, (["1122"], ["7"], ["E", "E"], ["..", ".."], ["moves"], ["1x1"])),
    ],
)
def test_whole_games_round_trip(board):
    assert parse_board(str(board)) == board
    text = format_game(board, [(0, 0), (11, 9)])
    for pasted in (text, textwrap.indent(text, "    "), textwrap.indent(text, "E       ")):
        assert parse_game(pasted) == (board, ((0, 0), (11, 9)))


def test_a_whole_game_may_start_from_a_number():
    assert parse_game("# My game\n7\nmoves: 1,2") == (numbered_board(7), ((1, 2),))
    assert parse_game("# # #\n121\nmoves:")[0].rows == ("...", "121")


@given(
    st.sampled_from(
        [
            "",
            "A*@.\nAB!B\nmoves: 1,1",
            "2x2c3s2:1,2,3,1\nmoves:\n[[0,1]]",
            '{"width": 2, "board": [[1,2],\n[2,1]]}',
            "2 3 2\nScore: 4\n112\n212",
            saved(("MOVE", "M0,3"), place=2),
        ]
    ),
    st.integers(0, 120),
    st.integers(0, 3),
    st.text() | st.text('AE10x.#-*!@ \n:=;,/[]{}"', max_size=6),
)
def test_any_text_round_trips_or_raises_our_error(text, place, cut, slip):
    text = text[:place] + slip + text[place + cut :]
    with suppress(NotationError):
        parse_moves(text)
    try:
        board = parse_board(text)
        game = parse_game(text) if "moves:" in text else (board, ())
    except NotationError:
        return
    assert parse_board(str(board)) == board
    assert parse_game(format_game(*game)) == game
