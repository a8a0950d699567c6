"""Carries out instructions. Each is decoded once, to a method here and its one operand."""

from collections.abc import Callable
from functools import partial
from typing import Any

from palmsim.pocketc.arithmetic import BINARY, UNARY, Binary, Unary, add, like
from palmsim.pocketc.flow import Flow, Handler
from palmsim.pocketc.memory import SHORT_STRING, STACK_LIMIT, AddressSpace, Meter
from palmsim.pocketc.opcodes import Op, decode
from palmsim.pocketc.program import STACK, Program
from palmsim.pocketc.values import (
    INT_MAX,
    INT_MIN,
    Fault,
    Type,
    Value,
    char,
    short,
    to_char,
    to_int,
    until_nul,
    wrap,
)

Decoded = tuple[Handler, Any, int, int]  # A handler, its operand, its steps, and the next address.

_AFTERWARDS = -1  # Where `call_last` returns to.
_CONSTANTS = {Op.CInt, Op.CChar, Op.CFloat, Op.CString, Op.CWord}
_VARIABLES = set(range(Op.GetG, Op.DecLB + 1)) - {Op.Array}


class Processor(Flow):
    def __init__(
        self,
        program: Program,
        memory: AddressSpace,
        meter: Meter,
        call_builtin: Callable[[int], None],
    ) -> None:
        super().__init__(program, memory)
        self._meter = meter
        self._decoded: dict[int, Decoded] = {}
        self._handlers = self._list_handlers() | {Op.CallBI: call_builtin}
        # Reading a variable is a third of all code, so its two instructions are run as one.
        self._pairs: dict[tuple[Op, int | None], Handler] = {
            (Op.CWord, Op.Load): self._get,
            (Op.CWordPFP, Op.Load): self._get_in_frame,
        }

    def run(self) -> None:
        """Until the meter runs out. Raises Fault, Finished, or LoadError for a lost constant."""
        meter, decoded = self._meter, self._decoded
        while meter.left > 0:
            try:
                handler, operand, steps, self.pc = decoded[self.pc]
            except KeyError:
                handler, operand, steps, self.pc = self._decode()
            meter.left -= steps
            try:
                handler(operand)
            except IndexError:
                if handler is self._handlers[Op.CallBI]:
                    raise  # Built-ins count their arguments, so this is no fault of the applet's.
                raise Fault("Stack underflow") from None

    def call_last(self, address: int) -> None:
        """Call a function of no arguments, and halt when it returns."""
        self._decoded[_AFTERWARDS] = (self._halt, None, 1, 0)
        self.pc = _AFTERWARDS
        self._call(address)

    def _list_handlers(self) -> dict[Op, Handler]:
        return {
            **super()._list_handlers(),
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
            Op.Pop: self._pop,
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
        steps = 1
        if (op, self._opcode_at(end)) in self._pairs:
            handler, steps, end = self._pairs[op, self._opcode_at(end)], 2, end + 1
        self._decoded[address] = (handler, UNARY.get(op) or BINARY.get(op) or operand, steps, end)
        return self._decoded[address]

    def _opcode_at(self, address: int) -> int | None:
        code = self._program.instructions
        return code[address] if address < len(code) else None

    # The stack, and arithmetic

    def _push_long_string(self, offset: int) -> None:
        self._stack.append(self._memory.admit(self._program.string_at(offset)))

    def _push_local_address(self, address: int) -> None:
        self._stack.append(address + self._frame)

    def _pop(self, _: object) -> None:
        self._stack.pop()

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
        a = stack[-1]
        if type(a) is int and type(b) is int and INT_MIN <= a + b <= INT_MAX:
            stack[-1] = a + b
            return
        stack[-1] = total = add(a, b)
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
        cells, place = self._memory.locate(address)
        self._stack.append(cells[place])

    def _get_in_frame(self, address: int) -> None:
        stack = self._stack
        place = address - STACK + self._frame
        if 0 <= place < len(stack) and place < STACK_LIMIT:
            stack.append(stack[place])
        else:
            self._get(address + self._frame)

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
        following = self._opcode_at(self.pc)
        if following not in _CONSTANTS and following not in _VARIABLES:
            return
        handler, operand, steps, self.pc = self._decoded.get(self.pc) or self._decode()
        self._meter.charge(steps)
        if following in _VARIABLES:
            handler(operand + count)
            return
        self._memory.check_stack(count)
        self._meter.charge_bytes(4 * count)
        if steps > 1:  # A word and a Load: only the last copy is loaded.
            self._stack.extend([operand] * (count - 1))
            handler(operand)
        else:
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
