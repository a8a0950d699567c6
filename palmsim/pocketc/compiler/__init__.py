"""From PocketC source to an applet, with the same bytes as the compiler of PocketC 7.1.4.

>>> compile_source('// Hello\\nmain() { puts("Hello"); }').name
'Hello'
"""

from collections.abc import Mapping

from palmsim.pocketc.compiler.declarations import Parser
from palmsim.pocketc.compiler.image import Image, TooLarge
from palmsim.pocketc.compiler.preprocessor import SOURCE_LIMIT, Includes, Preprocessor
from palmsim.pocketc.compiler.source import CompileError, applet_name, title_of
from palmsim.pocketc.compiler.steps import run_rule
from palmsim.pocketc.program import Program
from palmsim.work import Work, at_once

__all__ = ["SOURCE_LIMIT", "CompileError", "compile_source", "compile_steps", "title_of"]

# How many turns of each stage take about half a millisecond.
_READING_TURNS = 100
_PARSING_TURNS = 300


def compile_steps(
    text: str,
    name: str = "Untitled",
    includes: Includes | None = None,
    *,
    file: str | None = None,
    files: Mapping[str, str] = {},
) -> Work[Program]:
    """Compile in small steps, whose number depends on the source alone. Raises CompileError.

    The applet takes its name from a first line that starts with `//`, or else from `name`.
    `includes` gives the text that an `include` names, or None if there is none.
    Errors in `text` itself are reported under `file`, or else under the applet's name.
    Those in an include are under its name, or what `files` has for that once it has been read.
    """
    name = applet_name(text, name, file)
    preprocessor = Preprocessor(includes, files)
    yield from run_rule(preprocessor.read(text, name, file or name), _READING_TURNS)
    image = Image()
    parser = Parser(preprocessor)
    try:
        yield from run_rule(parser.file(image), _PARSING_TURNS)
    except TooLarge as error:
        raise parser.token.error(error.message) from None
    except CompileError as error:
        preprocessor.blame_open_quote(error)
        raise
    return image.program(name)


def compile_source(
    text: str, name: str = "Untitled", includes: Includes | None = None, *, file: str | None = None
) -> Program:
    """The same as `compile_steps`, all at once."""
    return at_once(compile_steps(text, name, includes, file=file))
