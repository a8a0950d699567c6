"""Carries out instructions. Each is decoded once, to a handler and its one operand."""

from collections.abc import Callable
from functools import partial
from typing import Any

from palmsim.pocketc import values
from palmsim.pocketc.arithmetic import BINARY, UNARY, Binary, Unary, add, like, match
from palmsim.pocketc.memory import SHORT_STRING, STACK_LIMIT, AddressSpace
from palmsim.pocketc.opcodes import Op, decode
from palmsim.pocketc.program import STACK, Program
from palmsim.pocketc.status import Ended, Stop
from palmsim.pocketc.values import INT_MAX, INT_MIN, Fault, Value, to_int

Handler = Callable[[Any], None]  # It is given the instruction's operand.

Decoded = tuple[Handler, Any, int, int]  # A handler, its operand, its steps, and the next address.

_LAST_CALL, _AFTERWARDS = -2, -1  # The addresses of the two instructions that `call_last` adds.
_CONSTANTS = {Op.CInt, Op.CChar, Op.CFloat, Op.CString, Op.CWord}
_VARIABLES = set(range(Op.GetG, Op.DecLB + 1)) - {Op.Array}
_STEPPING = {  # By how much, and whether the new value is pushed.
    (1, True): (Op.IncGA, Op.IncLA, Op.IncA),
    (-1, True): (Op.DecGA, Op.DecLA, Op.DecA),
    (1, False): (Op.IncGB, Op.IncLB, Op.IncB),
    (-1, False): (Op.DecGB, Op.DecLB, Op.DecB),
}


class ReturnAddress(int):
    """A frame's own cells have types of their own, so that damage to them is noticed."""


class SavedBase(int):
    pass


class SavedFrame(int):
    pass


class Processor:
    """An opcode's handler is the method `do_` and its name, unless `_handlers` has one."""

    def __init__(self, program: Program, memory: AddressSpace, call_builtin: Handler) -> None:
        self.pc = program.entry  # While an instruction runs, this is already past it.
        self._program = program
        self._wide = program.wide
        self._memory = memory
        self._stack = memory.stack
        self._frame = 0  # The place in the stack of the function's first argument.
        self._base = program.entry if program.wide else 0  # What jumps count from.
        self._result: Value = 0
        self._meter = memory.meter
        self._decoded: dict[int, Decoded] = {}
        self._handlers: dict[Op, Handler] = {
            **dict.fromkeys(_CONSTANTS, self._stack.append),
            **dict.fromkeys(UNARY, self._unary),
            **dict.fromkeys(BINARY, self._binary),
            **dict.fromkeys((Op.NoOp, Op.NoOp2), lambda _: None),
            Op.CallBI: call_builtin,
            Op.GetL: self._local(self.do_GetG),
            Op.SetL: self._local(self.do_SetG),
        }
        for (by, push_new), (of_global, of_local, of_popped) in _STEPPING.items():
            self._handlers[of_global] = partial(self._step, by, push_new)
            self._handlers[of_local] = self._local(self._handlers[of_global])
            self._handlers[of_popped] = partial(self._step_popped, by, push_new)
        # Reading a variable is a third of all code, so its two instructions are run as one.
        self._reads = {Op.CWord: self.do_GetG, Op.CWordPFP: self._get_in_frame}

    def run(self, until: int) -> None:
        """Until the meter shows so many steps. Raises Fault, Stop, or LoadError for a constant."""
        meter, decoded = self._meter, self._decoded
        while meter.steps < until:
            try:
                handler, operand, steps, self.pc = decoded[self.pc]
            except KeyError:
                handler, operand, steps, self.pc = self._decode()
            meter.steps += steps
            try:
                handler(operand)
            except IndexError:
                if handler is self._handlers[Op.CallBI]:
                    raise  # Built-ins count their arguments, so this is no fault of the applet's.
                raise Fault("Stack underflow") from None

    def call_last(self, address: int) -> None:
        """Have the next `run` call a function of no arguments, and halt when it returns."""
        self._decoded[_LAST_CALL] = (self.do_OldCall, address, 0, _AFTERWARDS)
        self._decoded[_AFTERWARDS] = (self.do_Halt, None, 1, 0)
        self.pc = _LAST_CALL

    def _decode(self) -> Decoded:
        address = self.pc
        if not 0 <= address < len(self._program.instructions):
            raise Fault("Address outside the code")
        instruction = decode(self._program.instructions, address, self._wide)
        if instruction is None:
            self.pc += 1
            raise Fault("Undefined opcode")
        op, operands, end = instruction
        handler = self._handlers.get(op) or getattr(self, f"do_{op.name}")
        operand: Any = operands[0] if len(operands) == 1 else operands
        if op in (Op.CChar, Op.CFloat, Op.CString):
            operand = self._program.constant(values.Type(op - Op.CInt), operand)
        if isinstance(operand, bytes) and len(operand) > SHORT_STRING:
            handler, operand = self._push_long_string, operands[0]  # So it is not kept uncounted.
        steps = 1
        alone = self._opcode_at(address - 1) == Op.Array  # Its count is for one instruction.
        if op in self._reads and self._opcode_at(end) == Op.Load and not alone:
            handler, steps, end = self._reads[op], 2, end + 1
        self._decoded[address] = (handler, UNARY.get(op) or BINARY.get(op) or operand, steps, end)
        return self._decoded[address]

    def _opcode_at(self, address: int) -> int | None:
        code = self._program.instructions
        return code[address] if address < len(code) else None

    # Jumps, calls and their frames

    def do_Jmp(self, target: int) -> None:
        self.pc = self._base + target

    def do_JmpZ(self, target: int) -> None:
        if not self._stack.pop():
            self.pc = self._base + target

    def do_JmpNZ(self, target: int) -> None:
        if self._stack.pop():
            self.pc = self._base + target

    def do_Case(self, operands: tuple[int, int, int]) -> None:
        kind, constant, target = operands
        if kind not in (values.Type.INT, values.Type.CHAR, values.Type.STRING):
            raise Fault("unexpected case type")
        a, b = match(self._stack[-1], self._program.constant(kind, constant))
        if isinstance(a, float):
            raise Fault("cannot use floats in a switch")
        if a == b:
            self._stack.pop()
            self.do_Jmp(target)

    def do_OldCall(self, address: int) -> None:
        self._memory.check_stack()
        self._stack.append(ReturnAddress(self.pc))
        if self._wide:
            self._stack.append(SavedBase(self._base))
            self._base = address
        self.pc = address

    def do_Call(self, _: object) -> None:
        self.do_OldCall(to_int(self._stack.pop()))

    def do_LibCall(self, _: object) -> None:
        raise Fault("Attempt to call a native library")

    def do_Link(self, arguments: int) -> None:
        self._stack.append(SavedFrame(self._frame))
        self._frame = len(self._stack) - arguments - (3 if self._wide else 2)

    def do_UnLink(self, _: object) -> None:
        self._frame = self._pop_saved(SavedFrame)

    def do_SetRet(self, _: object) -> None:
        self._result = self._stack.pop()

    def do_SetRet0(self, _: object) -> None:
        self._result = 0

    def do_Ret(self, arguments: int) -> None:
        if self._wide:
            self._base = self._pop_saved(SavedBase)
        address = self._pop_saved(ReturnAddress)
        self.do_PopN(arguments)
        self._stack.append(self._result)
        self.pc = address

    def _pop_saved(self, kind: type[int]) -> int:
        saved = self._stack.pop()
        if not isinstance(saved, kind):
            raise Fault("Stack corruption detected")
        return int(saved)

    def do_Halt(self, _: object) -> None:
        raise Stop(Ended("ok"))

    def do_PopN(self, count: int) -> None:
        if count > len(self._stack):
            raise Fault("Stack underflow")
        del self._stack[len(self._stack) - count :]

    # The stack, and arithmetic

    def _push_long_string(self, offset: int) -> None:
        self._stack.append(self._memory.admit(self._program.string_at(offset)))

    def do_CWordPFP(self, address: int) -> None:
        self._stack.append(address + self._frame)

    def do_Pop(self, _: object) -> None:
        self._stack.pop()

    def do_Swap(self, _: object) -> None:
        stack = self._stack
        stack[-1], stack[-2] = stack[-2], stack[-1]

    def _unary(self, operation: Unary) -> None:
        self._stack[-1] = operation(self._stack[-1])

    def _binary(self, operation: Binary) -> None:
        stack = self._stack
        b = stack.pop()
        stack[-1] = operation(stack[-1], b)

    def do_Add(self, _: object) -> None:
        stack = self._stack
        b = stack.pop()
        a = stack[-1]
        if type(a) is int and type(b) is int and INT_MIN <= a + b <= INT_MAX:
            stack[-1] = a + b
            return
        stack[-1] = total = add(a, b)
        if type(total) is bytes:
            self._memory.admit(total)

    def do_AddExtI(self, operands: tuple[int, int, int]) -> None:
        modes, x, y = operands
        self._stack.append(values.wrap(self._term(modes & 3, x) + self._term(modes >> 2 & 3, y)))

    def _term(self, mode: int, word: int) -> int:
        if mode >= 2:
            word += self._frame
        return to_int(self._memory.load(word)) if mode in (1, 2) else word

    # Variables

    def _local(self, handler: Handler) -> Handler:
        return lambda offset: handler(STACK + self._frame + offset)

    def do_GetG(self, address: int) -> None:
        cells, place = self._memory.locate(address)
        self._stack.append(cells[place])

    def _get_in_frame(self, address: int) -> None:
        stack = self._stack
        place = address - STACK + self._frame
        if 0 <= place < len(stack) and place < STACK_LIMIT:
            stack.append(stack[place])
        else:
            self.do_GetG(address + self._frame)

    def do_SetG(self, address: int) -> None:
        self._stack[-1] = self._memory.store(address, self._stack[-1])

    def do_Load(self, _: object) -> None:
        cells, place = self._memory.locate(self._stack[-1])
        self._stack[-1] = cells[place]

    def do_Save(self, _: object) -> None:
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

    def do_Array(self, _: object) -> None:
        """Its count lasts for one instruction, so that one is carried out here."""
        count = values.short(to_int(self._stack.pop()))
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
        if count:
            handler(operand)
            self._stack.extend(self._stack[-1:] * (count - 1))

    def do_GetC(self, _: object) -> None:
        index = to_int(self._stack.pop())
        string = self._string_at(self._stack.pop())
        if not 0 <= index <= len(string):
            raise Fault("String index out of range")
        self._stack.append(values.char(string[index] if index < len(string) else 0))

    def do_SetC(self, _: object) -> None:
        letter = values.to_char(self._stack.pop())
        index = to_int(self._stack.pop())
        address = self._stack.pop()
        string = self._string_at(address)
        if not 0 <= index < len(string):
            raise Fault("String index out of range")
        string = values.until_nul(string[:index] + bytes([letter & 0xFF]) + string[index + 1 :])
        self._memory.replace(address, self._memory.admit(string))
        self._stack.append(letter)

    def _string_at(self, address: Value) -> bytes:
        string = self._memory.load(address)
        if not isinstance(string, bytes):
            raise Fault("@[] operator only\tallowed\ton a string\tvariable")  # The original's tabs.
        return string
