"""The instructions that steer an applet: jumps, calls and their frames."""

from collections.abc import Callable
from typing import Any

from palmsim.pocketc.arithmetic import match
from palmsim.pocketc.memory import AddressSpace
from palmsim.pocketc.opcodes import Op
from palmsim.pocketc.program import Program
from palmsim.pocketc.status import Ended, Finished
from palmsim.pocketc.values import Fault, Type, Value, to_int

Handler = Callable[[Any], None]  # It is given the instruction's operand.


class ReturnAddress(int):
    """A frame's own cells have types of their own, so that damage to them is noticed."""


class SavedBase(int):
    pass


class SavedFrame(int):
    pass


class Flow:
    def __init__(self, program: Program, memory: AddressSpace) -> None:
        self.pc = program.entry  # While an instruction runs, this is already past it.
        self._program = program
        self._wide = program.wide
        self._memory = memory
        self._stack = memory.stack
        self._frame = 0  # The place in the stack of the function's first argument.
        self._base = program.entry if program.wide else 0  # What jumps count from.
        self._result: Value = 0

    def _list_handlers(self) -> dict[Op, Handler]:
        return {
            Op.Jmp: self._jump,
            Op.JmpZ: self._jump_if_false,
            Op.JmpNZ: self._jump_if_true,
            Op.Case: self._case,
            Op.OldCall: self._call,
            Op.Call: self._call_popped,
            Op.LibCall: self._call_library,
            Op.Link: self._link,
            Op.UnLink: self._unlink,
            Op.SetRet: self._set_result,
            Op.SetRet0: self._clear_result,
            Op.Ret: self._return,
            Op.Halt: self._halt,
            Op.PopN: self._drop,
        }

    def _jump(self, target: int) -> None:
        self.pc = self._base + target

    def _jump_if_false(self, target: int) -> None:
        if not self._stack.pop():
            self.pc = self._base + target

    def _jump_if_true(self, target: int) -> None:
        if self._stack.pop():
            self.pc = self._base + target

    def _case(self, operands: tuple[int, int, int]) -> None:
        kind, constant, target = operands
        if kind not in (Type.INT, Type.CHAR, Type.STRING):
            raise Fault("unexpected case type")
        a, b = match(self._stack[-1], self._program.constant(kind, constant))
        if isinstance(a, float):
            raise Fault("cannot use floats in a switch")
        if a == b:
            self._stack.pop()
            self._jump(target)

    def _call(self, address: int) -> None:
        self._memory.check_stack()
        self._stack.append(ReturnAddress(self.pc))
        if self._wide:
            self._stack.append(SavedBase(self._base))
            self._base = address
        self.pc = address

    def _call_popped(self, _: object) -> None:
        self._call(to_int(self._stack.pop()))

    def _call_library(self, _: object) -> None:
        raise Fault("Attempt to call a native library")

    def _link(self, arguments: int) -> None:
        self._stack.append(SavedFrame(self._frame))
        self._frame = len(self._stack) - arguments - (3 if self._wide else 2)

    def _unlink(self, _: object) -> None:
        self._frame = self._pop_saved(SavedFrame)

    def _set_result(self, _: object) -> None:
        self._result = self._stack.pop()

    def _clear_result(self, _: object) -> None:
        self._result = 0

    def _return(self, arguments: int) -> None:
        if self._wide:
            self._base = self._pop_saved(SavedBase)
        address = self._pop_saved(ReturnAddress)
        self._drop(arguments)
        self._stack.append(self._result)
        self.pc = address

    def _pop_saved(self, kind: type[int]) -> int:
        saved = self._stack.pop()
        if not isinstance(saved, kind):
            raise Fault("Stack corruption detected")
        return int(saved)

    def _halt(self, _: object) -> None:
        raise Finished(Ended("ok"))

    def _drop(self, count: int) -> None:
        if count > len(self._stack):
            raise Fault("Stack underflow")
        del self._stack[len(self._stack) - count :]
