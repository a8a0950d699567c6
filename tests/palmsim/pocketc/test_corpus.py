"""Byte code from the original compilers gives what the original machine gave."""

import json
from base64 import b64decode

import pytest

from palmsim.cli.console import Console
from palmsim.pocketc.listing import listing
from palmsim.pocketc.program import load


def builds(corpus, source):
    """Each program in each build: its name, the build, the file, its output and its entry."""
    if source == "index.json":
        for name, entry in json.loads((corpus / source).read_text()).items():
            for build, file in entry["pdb"].items():
                out = (corpus / entry.get(f"out_{build}", f"{name}.out")).read_bytes()
                yield name, build, (corpus / file).read_bytes(), out.decode("latin-1"), entry
        return
    for entry in map(json.loads, (corpus / source).read_text().splitlines()):
        for build, data in entry.get("pdb", {}).items():
            yield entry["name"], build, b64decode(data), entry["out"], entry


@pytest.mark.parametrize(
    "source", ["index.json", "generated.jsonl", "errors.jsonl", "assembled.jsonl"]
)
def test_every_build_gives_its_output_ending_message_and_address(reference, source):
    got, recorded = {}, {}
    for name, build, data, out, entry in builds(reference / "pocketc/corpus", source):
        result = Console(load(data)).run()
        function = None if build == "1999" else entry.get("function")
        got[name, build] = [result.out, result.end, result.message, result.function]
        recorded[name, build] = [out, entry["end"], entry.get("message"), function]
        if "address" in entry:
            got[name, build].append(result.address)
            recorded[name, build].append(entry["address"][build])
    assert got
    assert got == recorded


def test_every_byte_that_a_compiler_wrote_is_listed_as_an_instruction(reference):
    for _, _, data, _, _ in builds(reference / "pocketc/corpus", "index.json"):
        lines = list(listing(load(data)))
        assert lines[-1].split()[1] == "Ret"
        assert not [line for line in lines if line[8:9] == "?" or line.endswith("(missing)")]
