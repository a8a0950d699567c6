"""A Marbles engine of the kind that a tester would write, and mistakes to make in it."""

import re

from games.marbles.strategies import Machine, boards


class Engine:
    def __init__(self, rows):
        cells = [re.findall(r".[*!]?", row) for row in rows]
        self.width, self.height = len(cells[0]), len(cells)
        self.grid = {(x, y): piece for y, row in enumerate(cells) for x, piece in enumerate(row)}
        self.score = self.moves = 0

    def rows(self):
        across, down = range(self.width), range(self.height)
        return tuple("".join(self.grid.get((x, y), ".") for x in across) for y in down)

    def beside(self, x, y):
        return [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]

    def kind(self, cell):
        piece = self.grid.get(cell, "@")
        return None if piece[-1] in "@*" else piece[0]

    def group(self, cell):
        group, kind = [cell], self.kind(cell)
        for ball in group if kind else ():
            group += [c for c in self.beside(*ball) if self.kind(c) == kind and c not in group]
        return group

    def over(self):
        balls = filter(self.kind, self.grid)
        return not any(self.kind(c) == self.kind(b) for b in balls for c in self.beside(*b))

    def worth(self, group):
        return len(group) * (len(group) - 1)

    def add(self, points):
        self.score += points

    def blast(self, x, y):
        return [(x + across, y + down) for across in (-1, 0, 1) for down in (-1, 0, 1)]

    def touch(self, cell):
        if self.grid.get(cell) == "@":
            del self.grid[cell]
        elif cell in self.grid:
            self.grid[cell] = self.grid[cell].rstrip("*")

    def closed(self, columns):
        return [column for column in columns if column]

    def play(self, cell):
        if len(group := self.group(cell)) < 2:
            raise ValueError("no group")
        self.add(self.worth(group))
        blasts = [c for ball in group if "!" in self.grid[ball] for c in self.blast(*ball)]
        for gone in group + blasts:
            self.grid.pop(gone, None)
        for ball in group:
            for near in self.beside(*ball):
                self.touch(near)
        up = range(self.height - 1, -1, -1)
        columns = [[self.grid[x, y] for y in up if (x, y) in self.grid] for x in range(self.width)]
        self.grid = {
            (x, y): piece
            for x, column in enumerate(self.closed(columns))
            for y, piece in zip(up, column, strict=False)
        }
        self.moves += 1


class Plain(Machine):
    engine = Engine

    def start(self, board):
        self.mine = self.engine(board.rows)

    def play(self, move):
        self.mine.play(move)

    def compare(self, board):
        mine = self.mine
        assert (mine.rows(), mine.score, mine.over()) == (board.rows, board.score, board.over)


class Troubled(Plain):
    starts = boards(kinds=4, troubles=True)


RIGHT, BUGS = [Plain, Troubled], {}


def bug(name, method, when, wrong, machine=Plain):
    """Where `when` holds, the method gives `wrong`. Both take the method's own arguments."""

    def mistaken(*arguments):
        return (wrong if when(*arguments) else getattr(Engine, method))(*arguments)

    engine = type("Wrong", (Engine,), {method: mistaken})
    BUGS[f"Marbles: {name}"] = type("Against", (machine,), {"engine": engine})


def nothing(*_):
    return 0


def gaps(columns):
    """The empty columns that have pieces to their right."""
    return [x for x, column in enumerate(columns) if not column and any(columns[x:])]


def close_first(game, columns):
    return [column for x, column in enumerate(columns) if x != gaps(columns)[0]]


def one_way(game, x, y):
    return [(x - 1, y), (x + 1, y), (x, y + 1)]


def wrap(game, points):
    game.score = (game.score + points) % 8192


def chain(game, x, y):
    first = Engine.blast(game, x, y)
    return first + [c for b in first if "!" in game.grid.get(b, "") for c in Engine.blast(game, *b)]


bug("a full board's corner", "worth", lambda g, c: len(g.grid) == 120 and (11, 0) in c, nothing)
bug("a group over 64", "worth", lambda g, c: len(c) > 64, lambda g, c: 64 * 63)
bug("a group of just 97", "worth", lambda g, c: len(c) == 97, nothing)
bug("a group of the whole board", "worth", lambda g, c: len(c) == 120, nothing)
bug("a bonus for emptying", "worth", lambda g, c: len(c) == len(g.grid) and g.moves, nothing)
bug("a long win", "worth", lambda g, c: len(c) == len(g.grid) and g.moves > 20, nothing)
bug("only 50 moves count", "worth", lambda g, c: g.moves >= 50, nothing)
bug("the score wraps at 8,192", "add", lambda g, points: True, wrap)
bug("a group never grows upward", "beside", lambda g, x, y: True, one_way)
bug("one cell never looks up", "beside", lambda g, x, y: (x, y) == (10, 1), one_way)
bug(
    "a row runs on into the next",
    "beside",
    lambda g, x, y: x == 11,
    lambda g, x, y: [*Engine.beside(g, x, y), (0, y + 1)],
)
bug(
    "column -1 is the last",
    "group",
    lambda g, c: c[0] < 0,
    lambda g, c: g.group((g.width - 1, c[1])),
)
bug("one gap closes a move", "closed", lambda g, c: len(gaps(c)) > 1, close_first)
bug(
    "gaps that lie apart",
    "closed",
    lambda g, c: (e := gaps(c)) and e[-1] - e[0] >= len(e),
    close_first,
)
bug("the last column stays", "closed", lambda g, c: gaps(c) == [10], lambda g, c: c)
bug(
    "a last pair at the top right is missed",
    "over",
    lambda g: g.width > 8 and all(len(g.group(c)) < 2 for c in g.grid if c[1] or c[0] < 8),
    lambda g: True,
)
bug("bombs set off bombs", "blast", lambda g, x, y: True, chain, Troubled)
bug("a dud in the corner", "blast", lambda g, *cell: cell == (11, 9), lambda *_: [], Troubled)
bug("the fourth kind stays frozen", "touch", lambda g, c: g.grid.get(c) == "D*", nothing, Troubled)
bug(
    "one stone stays", "touch", lambda g, c: (c, g.grid.get(c)) == ((11, 0), "@"), nothing, Troubled
)
bug("the last stone stays", "touch", lambda g, c: g.grid == {c: "@"}, nothing, Troubled)
bug(
    "three bombs in a group",
    "worth",
    lambda g, group: sum("!" in g.grid[c] for c in group) > 2,
    nothing,
    Troubled,
)
