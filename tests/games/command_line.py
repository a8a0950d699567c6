"""Runs a game's commands as the `palmsim` executable does, without the handheld."""

import io
import json
import sys
from argparse import ArgumentParser

import pytest

from palmsim.errors import InputError


class CommandLine:
    def __init__(self, commands, capsys, monkeypatch, folder):
        self.parser = ArgumentParser()
        subparsers = self.parser.add_subparsers()
        for command in commands:
            parser = subparsers.add_parser(command.name, help=command.summary)
            command.add_arguments(parser)
            parser.set_defaults(run=command.run)
        self.capsys, self.monkeypatch, self.folder = capsys, monkeypatch, folder
        monkeypatch.chdir(folder)

    def write(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")

    def run(self, words, stdin=""):
        self.monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        arguments = self.parser.parse_args(words.split())
        return arguments.run(arguments)

    def output(self, words, stdin=""):
        self.run(words, stdin)
        out, err = self.capsys.readouterr()
        assert err == ""
        return out

    def json(self, words, stdin=""):
        return [json.loads(line) for line in self.output(f"{words} --json", stdin).splitlines()]

    def error(self, words, stdin=""):
        with pytest.raises(InputError) as error:
            self.run(words, stdin)
        assert self.capsys.readouterr().out == ""
        return str(error.value)
