"""Runs nested rules on a stack of its own, and pauses every so often.

A rule is a generator. It calls another rule by yielding it, and yields None in a loop that calls
none. So Python's stack stays flat however deeply a source nests, and the screen never waits long.
"""

from collections.abc import Iterator
from typing import TypeAlias

from palmsim.work import Work

Rule: TypeAlias = Iterator["Rule | None"]


def run_rule(rule: Rule, turns: int) -> Work[None]:
    """Run a rule to its end, resuming it or those that it calls `turns` times in each step."""
    stack = [rule]
    while True:
        for _ in range(turns):
            for called in stack[-1]:
                if called is not None:
                    stack.append(called)
                break
            else:
                stack.pop()
                if not stack:
                    return
        yield
