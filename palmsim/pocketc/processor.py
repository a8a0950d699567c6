"""Carries out instructions. Each is decoded once, to a method here and its one operand."""

from collections.abc import Callable
from functools import partial
from typing import Any

from palmsim.pocketc.arithmetic import BINARY, UNARY, Binary, Unary, add, like, match
from palmsim.pocketc.memory import SHORT_STRING, Memory, Meter
from palmsim.pocketc.opcodes import Op, decode
from palmsim.pocketc.program import STACK, Program
from palmsim.pocketc.status import Ended, Finished
from palmsim.pocketc.values import Fault, Type, Value, char, short, to_char, to_int, until_nul, wrap

Handler = Callable[[Any], None]
Decoded = tuple[Handler, Any, int]  # A handler, its operand, and the address of the next.

_AFTERWARDS = -0x1_0000_0000  # Where `call_last` returns to. No int can name it.
_CONSTANTS = {Op.CInt, Op.CChar, Op.CFloat, Op.CString, Op.CWord}
_VARIABLES = set(range(Op.GetG, Op.DecLB + 1)) - {Op.Array}
_COUNTED = _CONSTANTS | _VARIABLES


class ReturnAddress(int):
    """A frame's own cells have types of their own, so that damage to them is noticed."""


class SavedBase(int):
    pass


class SavedFrame(int):
    pass


class Processor:
    def __init__(
        self, program: Program, memory: Memory, meter: Meter, call_builtin: Callable[[int], None]
    ) -> None:
        self.pc = program.entry  # While an instruction runs, this is already past it.
        self._program = program
        self._wide = program.wide
        self._memory = memory
        self._stack = memory.stack
        self._meter = meter
        self._frame = 0  # The place in the stack of the function's first argument.
        self._base = program.entry if program.wide else 0  # What jumps count from.
        self._result: Value = 0
        self._decoded: dict[int, Decoded] = {_AFTERWARDS: (self._halt, None, 0)}
        self._handlers = self._list_handlers() | {Op.CallBI: call_builtin}

    def run(self) -> None:
        """Until the meter runs out. Raises Fault, Finished, or LoadError for a lost constant."""
        meter, decoded = self._meter, self._decoded
        while meter.left > 0:
            meter.left -= 1
            handler, operand, self.pc = decoded.get(self.pc) or self._decode()
            try:
                handler(operand)
            except IndexError:
                if handler is self._handlers[Op.CallBI]:
                    raise  # Built-ins count their arguments, so this is no fault of the applet's.
                raise Fault("Stack underflow") from None

    def call_last(self, address: int) -> None:
        """Call a function of no arguments, and halt when it returns."""
        self.pc = _AFTERWARDS
        self._call(address)

    def _list_handlers(self) -> dict[Op, Handler]:
        return {
            **dict.fromkeys(_CONSTANTS, self._stack.append),
            **dict.fromkeys(UNARY, self._unary),
            **dict.fromkeys(BINARY, self._binary),
            **dict.fromkeys((Op.NoOp, Op.NoOp2), lambda _: None),
            Op.GetG: self._get,
            Op.SetG: self._set,
            Op.GetL: self._local(self._get),
            Op.SetL: self._local(self._set),
            Op.Array: self._array,
            Op.IncGA: partial(self._step, 1, True),
            Op.DecGA: partial(self._step, -1, True),
            Op.IncGB: partial(self._step, 1, False),
            Op.DecGB: partial(self._step, -1, False),
            Op.IncLA: self._local(partial(self._step, 1, True)),
            Op.DecLA: self._local(partial(self._step, -1, True)),
            Op.IncLB: self._local(partial(self._step, 1, False)),
            Op.DecLB: self._local(partial(self._step, -1, False)),
            Op.IncA: partial(self._step_popped, 1, True),
            Op.DecA: partial(self._step_popped, -1, True),
            Op.IncB: partial(self._step_popped, 1, False),
            Op.DecB: partial(self._step_popped, -1, False),
            Op.Add: self._add,
            Op.AddExtI: self._add_ints,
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
            Op.Pop: self._pop,
            Op.PopN: self._drop,
            Op.Swap: self._swap,
            Op.CWordPFP: self._push_local_address,
            Op.Load: self._load,
            Op.Save: self._save,
            Op.GetC: self._get_char,
            Op.SetC: self._set_char,
        }

    def _decode(self) -> Decoded:
        address = self.pc
        if not 0 <= address < len(self._program.instructions):
            raise Fault("Address outside the code")
        instruction = decode(self._program.instructions, address, self._wide)
        if instruction is None:
            self.pc += 1
            raise Fault("Undefined opcode")
        op, operands, end = instruction
        handler = self._handlers[op]
        operand: Any = operands[0] if len(operands) == 1 else operands
        if op in (Op.CChar, Op.CFloat, Op.CString):
            operand = self._program.constant(Type(op - Op.CInt), operand)
        if isinstance(operand, bytes) and len(operand) > SHORT_STRING:
            handler, operand = self._push_long_string, operands[0]  # So it is not kept uncounted.
        self._decoded[address] = (handler, UNARY.get(op) or BINARY.get(op) or operand, end)
        return self._decoded[address]

    # The stack, and arithmetic

    def _push_long_string(self, offset: int) -> None:
        self._stack.append(self._memory.admit(self._program.string_at(offset)))

    def _push_local_address(self, address: int) -> None:
        self._stack.append(address + self._frame)

    def _pop(self, _: object) -> None:
        self._stack.pop()

    def _drop(self, count: int) -> None:
        if count > len(self._stack):
            raise Fault("Stack underflow")
        del self._stack[len(self._stack) - count :]

    def _swap(self, _: object) -> None:
        stack = self._stack
        stack[-1], stack[-2] = stack[-2], stack[-1]

    def _unary(self, operation: Unary) -> None:
        self._stack[-1] = operation(self._stack[-1])

    def _binary(self, operation: Binary) -> None:
        stack = self._stack
        b = stack.pop()
        stack[-1] = operation(stack[-1], b)

    def _add(self, _: object) -> None:
        stack = self._stack
        b = stack.pop()
        stack[-1] = total = add(stack[-1], b)
        if type(total) is bytes:
            self._memory.admit(total)

    def _add_ints(self, operands: tuple[int, int, int]) -> None:
        modes, x, y = operands
        self._stack.append(wrap(self._term(modes & 3, x) + self._term(modes >> 2 & 3, y)))

    def _term(self, mode: int, word: int) -> int:
        if mode >= 2:
            word += self._frame
        return to_int(self._memory.load(word)) if mode in (1, 2) else word

    # Variables

    def _local(self, handler: Handler) -> Handler:
        return lambda offset: handler(STACK + self._frame + offset)

    def _get(self, address: int) -> None:
        self._stack.append(self._memory.load(address))

    def _set(self, address: int) -> None:
        self._stack[-1] = self._memory.store(address, self._stack[-1])

    def _load(self, _: object) -> None:
        cells, place = self._memory.locate(self._stack[-1])
        self._stack[-1] = cells[place]

    def _save(self, _: object) -> None:
        stack = self._stack
        value = stack.pop()
        stack.append(self._memory.store(stack.pop(), value))

    def _step(self, by: int, push_new: bool, address: Value) -> None:
        cells, place = self._memory.locate(address)
        old = cells[place]
        if not isinstance(old, bytes):
            cells[place] = like(old, old + by)
        self._stack.append(cells[place] if push_new else old)

    def _step_popped(self, by: int, push_new: bool, _: object) -> None:
        self._step(by, push_new, self._stack.pop())
        if type(self._stack[-1]) is bytes:
            raise Fault("Attempt to inc string" if by > 0 else "Attempt to dec string")

    def _array(self, _: object) -> None:
        """Its count lasts for one instruction, so that one is carried out here."""
        count = short(to_int(self._stack.pop()))
        if count < 0:
            raise Fault("Negative array index.")
        following = self._program.instructions[self.pc : self.pc + 1]
        if not following or following[0] not in _COUNTED:
            return
        self._meter.charge(1)
        handler, operand, self.pc = self._decoded.get(self.pc) or self._decode()
        if following[0] in _VARIABLES:
            handler(operand + count)
        else:
            self._memory.check_stack(count)
            self._meter.charge_bytes(4 * count)
            handler(operand)
            self._stack.extend(self._stack[-1:] * (count - 1))

    def _get_char(self, _: object) -> None:
        index = to_int(self._stack.pop())
        string = self._string_at(self._stack.pop())
        if not 0 <= index <= len(string):
            raise Fault("String index out of range")
        self._stack.append(char(string[index] if index < len(string) else 0))

    def _set_char(self, _: object) -> None:
        letter = to_char(self._stack.pop())
        index = to_int(self._stack.pop())
        address = self._stack.pop()
        string = self._string_at(address)
        if not 0 <= index < len(string):
            raise Fault("String index out of range")
        string = until_nul(string[:index] + bytes([letter & 0xFF]) + string[index + 1 :])
        self._memory.replace(address, self._memory.admit(string))
        self._stack.append(letter)

    def _string_at(self, address: Value) -> bytes:
        string = self._memory.load(address)
        if not isinstance(string, bytes):
            raise Fault("@[] operator only\tallowed\ton a string\tvariable")  # The original's tabs.
        return string

    # Jumps and calls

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
