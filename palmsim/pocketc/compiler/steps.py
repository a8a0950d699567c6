"""Runs nested rules on a stack of its own, and pauses every so often.

A rule is a generator. It calls another rule by yielding it, and yields None in a loop that calls
none. So Python's stack stays flat however deeply a source nests, and the screen never waits long.
"""

from collections.abc import Generator, Iterator
from typing import TypeAlias, TypeVar

T = TypeVar("T")

Rule: TypeAlias = Iterator["Rule | None"]
Steps: TypeAlias = Generator[None, None, T]


def at_once(steps: Steps[T]) -> T:
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: T = end.value
        return result


def in_steps(rule: Rule, turns: int) -> Steps[None]:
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
