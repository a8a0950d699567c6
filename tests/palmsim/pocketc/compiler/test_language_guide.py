"""docs/language.md says what is true."""

import re
from pathlib import Path

import pytest

from palmsim.cli.console import Console
from palmsim.pocketc.builtins.table import BUILTINS
from palmsim.pocketc.compiler import CompileError, compile_source

GUIDE = (Path(__file__).parents[4] / "docs/language.md").read_text("utf-8")
EXAMPLES = re.findall(r"```c\n(.*?)```", GUIDE, re.DOTALL)


def letter(parameter):
    *kind, _ = parameter.split()
    return kind[0][0] if kind else "i"


def test_each_built_in_is_listed_once_with_the_types_of_its_parameters():
    lists, _, idle = GUIDE.partition("## Built-in functions")[2].partition("do no work")
    calls = " ".join(re.findall(r"^- (`.*?`): ", lists, re.MULTILINE))
    listed = [
        (name, "".join(letter(parameter) for parameter in parameters.split(",") if parameter))
        for name, parameters in re.findall(r"`(\w+)\((.*?)\)`", calls)
    ]
    named = re.findall(r"`(\w+)`", idle)
    assert sorted([*dict(listed), *named]) == sorted(builtin.name for builtin in BUILTINS)
    assert sorted(listed) == sorted((b.name, b.letters) for b in BUILTINS if b.name not in named)


def test_the_examples_compile_and_run():
    programs = [compile_source(example) for example in EXAMPLES]
    results = {program.name: Console(program).run() for program in programs}
    assert {name: result.end for name, result in results.items()} == {
        "Squares": "ok",
        "Declarations": "ok",
    }
    assert results["Squares"].out.endswith("5 squared is 25\n")
    assert f"// Prints: {results['Declarations'].out}\n" in GUIDE


def test_the_fault_is_shown_as_the_compiler_shows_it():
    with pytest.raises(CompileError) as caught:
        compile_source("// Mine\nmain() {\n  int i;\n  i += 2;\n}\n", file="mine.pc")
    assert f"```text\n{caught.value.render()}\n```" in GUIDE
