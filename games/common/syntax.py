"""Layouts as programs write them: values with names, and the code around those values."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from games.common.notation import Line

# The bounds on lengths keep the search quick, whatever the line.
_NAME = re.compile(
    r"""
      ^\s* (?P<declared> [A-Za-z_$] [\w\s$.:<>\[\],*&]{0,80}? ) \s* (?: := | <- | =(?![=>]) )
    | ^    (?P<heading>  [^:='"\[\]]+ ) (?! (?<=[0-9]):[0-9] ) :(?![:/])  # Not a time or a link.
    | ['"] (?P<key>      [A-Za-z_] [\w -]{0,40} ) ['"] \s* (?: : | => )
    | \b   (?P<word>     (?i: (?:face|up|draw|top) [ -] )? [A-Za-z_]\w{1,40} )
           \s* (?: :(?![:/]) | =(?!=) )
    """,
    re.VERBOSE,
)
_WORD_OF_NAME = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+")

_CODE_COMMENT = re.compile(r"(?:^|(?<=[,;\[\]{}()]))\s*//.*|/\*[^*]*\*/")
# Such as np.array( or vec![ or new int[][] {, where the data comes next.
_CALL = re.compile(
    r"""
    (?<![\w.]) (?:new\s)? [A-Za-z_][\w.:<>]{0,40} (?: ! | (?:\[,?\])+\s? )?
    (?= [(\[{] \s* (?: [(\[{'"0-9] | [a-z]\w+[!(] | $ ) )
    """,
    re.VERBOSE,
)
_METHOD = re.compile(r"""(?<=['")\]])\.[a-z]+\((?:['"][^'"]{0,4}['"])?\)""")  # Such as .split()
_JOINT = re.compile(r"""(?<=['"])\s?\+|\+\s?(?=['"])|\\$""")  # Between the pieces of a string.


class Value(NamedTuple):
    """The text from one name to the next. What comes before any name has the name ""."""

    name: str
    lines: list[Line]  # The first is the rest of the name's own line, and may be empty.

    @property
    def words(self) -> list[str]:
        return words_of(self.name)


def words_of(name: str) -> list[str]:
    """The words of a name such as "Face up", "face_up" or "faceUp", in lower case."""
    return [word.lower() for word in _WORD_OF_NAME.findall(name)]


def values(lines: Sequence[Line]) -> list[Value]:
    """The lines, cut at each `name =`, `Name:` or `"name":`, and without the code around them."""
    found = [Value("", [])]
    for number, text in lines:
        text, start = _CODE_COMMENT.sub("", text), 0
        for name in _NAME.finditer(text.partition("#")[0]):
            if start or text[: name.start()].strip():
                found[-1].lines.extend(_data(number, text[start : name.start()]))
            found.append(Value("".join(filter(None, name.groups())).strip(), []))
            start = name.end()
        found[-1].lines.extend(_data(number, text[start:]))
    return found


def _data(number: int, text: str) -> list[Line]:
    for code in (_METHOD, _CALL, _JOINT):
        text = code.sub(" ", text)
    return [Line(number, row) for row in re.split(r"(?:\\r)?\\n", text)]
