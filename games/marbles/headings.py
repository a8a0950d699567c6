"""What stands around a typed board and is not balls: titles, and a line that gives its size."""

import re
from collections.abc import Sequence

from games.common.notation import COMMENT, WORD, Line
from games.marbles.cells import CELL, counts_up, is_regular, rows_in, width_of

_GAP = r"(?: ?[x×,;] ?| )"
_SIZE = re.compile(rf"([0-9]{{1,2}}){_GAP}([0-9]{{1,2}})(?:(?:{_GAP}|c)([0-9]))?[,;]*")
_NUMBER = re.compile("[0-9]{1,2}")


def without_titles(lines: Sequence[Line]) -> Sequence[Line]:
    """Any letters can be balls, so a title must differ from the rows in spacing and in letters."""
    regular = [line for line in lines if all(map(is_regular, rows_in([line])))]
    if not regular:
        return lines
    balls = {letter for line in regular for letter in line.text if letter.isalnum()}
    either_case = {ball.lower() for ball in balls}
    width = max(width_of(line.text) for line in regular)

    def is_title(line: Line) -> bool:
        foreign = {letter.lower() for letter in line.text if letter.isalnum()} - either_case
        if COMMENT.match(line.text):
            return bool(foreign)
        # A row with a word in it is a fault to report, not a title to pass over.
        mostly_balls = sum(letter in balls for letter in line.text) >= width / 2
        return len(foreign) >= 3 and not (mostly_balls or _starts_with_row(line, width))

    kept = [index for index, line in enumerate(lines) if not is_title(line)]
    return lines[kept[0] : kept[-1] + 1]


def _starts_with_row(line: Line, width: int) -> bool:
    words = WORD.findall(line.text)
    packed = width_of(words[0]) == width and not words[0].istitle()
    return width > 1 and (packed or all(map(CELL.fullmatch, words[:width])))


def without_size(rows: list[Line]) -> list[Line]:
    """The rows under a size such as "12x10" or "10 12 3", whose third number counts the kinds."""
    rows = _with_numbers_joined(rows)
    if len(rows) < 2 or not (size := _SIZE.fullmatch(rows[0].text.strip())):
        return rows
    heading, *rest = rows
    width, height = width_of(rest[0].text), len(rest)
    balls = {letter for row in rest for letter in row.text if letter.isalnum()}
    is_true = sorted((int(size[1]), int(size[2]))) == sorted((width, height))
    has_digits = any(map(str.isdigit, balls))
    fits = width_of(size[0]) == width and is_regular(heading)
    if "x" in size[0] and "x" in balls:
        return rows

    if not is_true:
        two_balls = fits and not size[3]
        if "x" not in size[0] and (has_digits or two_balls or counts_up(CELL.findall(size[0]))):
            return rows
        raise heading.error(f"the size is given as {size[0]}, but is {width}x{height}")

    kinds = int(size[3] or len(balls))
    could_be_row = fits and has_digits and "x" not in size[0] and _is_spaced(rest[0])
    if kinds < len(balls):
        if could_be_row:
            return rows
        raise heading.error(f"the size gives {kinds} for the kinds, but there are {len(balls)}")
    # It is no row if it counts the kinds exactly, and has a digit that several rows all lack.
    has_new_digit = height > 2 and not balls.issuperset(CELL.findall(size[0]))
    if could_be_row and not (has_new_digit and size[3] == str(len(balls))):
        raise heading.error(
            f"{size[0]!r} could be the size or a row: write a size as {width}x{height}, "
            "or a row with nothing between its cells"
        )
    return rest


def _is_spaced(row: Line) -> bool:
    return len(WORD.findall(row.text)) > 1


def _with_numbers_joined(rows: list[Line]) -> list[Line]:
    """Above wider rows, a size may have a line for each number, or one number for a square."""
    numbers = []
    for row in rows[:3]:
        if not _NUMBER.fullmatch(row.text):
            break
        numbers.append(row.text)
    rest = rows[len(numbers) :]
    if not numbers or not rest or width_of(rest[0].text) <= 2:
        return rows
    sides = numbers if len(numbers) > 1 else numbers * 2
    if sorted(map(int, sides[:2])) != sorted((width_of(rest[0].text), len(rest))):
        return rows
    return [Line(rows[0].number, "×".join(sides)), *rest]
