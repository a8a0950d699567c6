"""Holds the compiler against what PocketC 7.1.4 made of the same sources."""

import base64
import json

import pytest

from palmsim.pocketc.compiler import CompileError, compile_source
from palmsim.pocketc.program import load
from palmsim.pocketc.values import as_text


def decoded(text):
    return as_text(text.encode("latin-1"))


def compiled(source, case):
    memos = {name: decoded(text) for name, text in case.get("includes", {}).items()}
    return compile_source(source, includes=memos.get)


@pytest.fixture(scope="module")
def lines(reference):
    files = sorted((reference / "pocketc/corpus").glob("*.jsonl"))
    cases = [json.loads(line) for file in files for line in file.read_text().splitlines()]
    return [case for case in cases if case.get("source")]


def test_each_file_compiles_to_the_recorded_bytes(reference):
    index = json.loads((reference / "pocketc/corpus/index.json").read_text())
    paths = sorted((reference / "pocketc").glob("*/*.pc"))
    assert len(paths) > 20
    for path in paths:
        program = compiled(as_text(path.read_bytes()), index.get(path.stem, {}))
        assert program.records == load(path.with_suffix(".pdb").read_bytes()).records, path.name


def test_each_line_compiles_to_the_recorded_bytes(lines):
    cases = [case for case in lines if case["end"] != "compile_error"]
    assert len(cases) > 100
    for case in cases:
        expected = load(base64.b64decode(case["pdb"]["late"]))
        assert compiled(decoded(case["source"]), case).records == expected.records, case["source"]


def test_each_error_has_the_recorded_message_and_place(lines):
    cases = [case for case in lines if case["end"] == "compile_error"]
    assert len(cases) > 50
    for case in cases:
        with pytest.raises(CompileError) as caught:
            compiled(decoded(case["source"]), case)
        error = caught.value
        expected = case["message"], case["file"], case["line"]
        file = error.place.source.file if error.line else None
        assert (error.message, file, error.line) == expected, case["source"]
