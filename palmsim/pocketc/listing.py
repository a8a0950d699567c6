"""An applet's byte code, written out for people."""

from collections.abc import Iterator

from palmsim.errors import printable
from palmsim.formats.latin import LETTERS
from palmsim.pocketc.builtins.table import BUILTINS
from palmsim.pocketc.opcodes import Instruction, Op, decode
from palmsim.pocketc.program import STACK, LoadError, Program
from palmsim.pocketc.values import Char, Type, Value, as_text
from palmsim.words import counted

_LONGEST_STRING = 60
_ESCAPES = {ord(c): f"\\x{byte:02x}" for byte, c in enumerate(LETTERS) if not c.isprintable()}
_ESCAPES |= str.maketrans({"\n": r"\n", "\t": r"\t", "\r": r"\r", "\\": r"\\", '"': r"\""})


def listing(program: Program) -> Iterator[str]:
    """A heading, then a line for each instruction. Its addresses are those that errors give."""
    yield printable(program.name)
    sizes = f"{counted(program.end, 'byte')} of code, {counted(len(program.cells), 'global')}"
    yield f"{_generation(program)}; {sizes}"
    if program.missing_library:
        yield program.missing_library
    for address, cell in enumerate(program.cells):
        if cell:
            yield f"global {address} = {_literal(cell)}"
    yield ""
    address = program.entry
    base = address if program.wide else 0
    while address < program.end:
        instruction = decode(program.instructions, address, program.wide)
        if instruction is None:
            yield f"{address:6}  ?         0x{program.instructions[address]:02x}"
            address += 1
            continue
        if instruction.op is Op.Link:
            base = address if program.wide else 0
            yield ""
            yield f"{_function(program, address)}:"
        operands = _operands(program, instruction, base)
        yield f"{address:6}  {instruction.op.name:9} {operands}".rstrip()
        address = instruction.end


def _generation(program: Program) -> str:
    if program.version:
        return f"PocketC {program.version >> 8:x}.{program.version & 0xFF:02x}"
    return "PocketC 3.0 to 3.11 (1999)" if program.entry else "PocketC 1 or 2"


def _function(program: Program, address: int) -> str:
    if address in program.functions:
        return program.name_at(program.functions[address])
    return f"function_{address}"


def _operands(program: Program, instruction: Instruction, base: int) -> str:
    op, operands, _ = instruction
    match op:
        case Op.CChar | Op.CFloat | Op.CString:
            return _constant(program, op - Op.CInt, operands[0])
        case Op.NoOp2:
            return _constant(program, Type.STRING, operands[0])
        case Op.Jmp | Op.JmpZ | Op.JmpNZ:
            return f"to {base + operands[0]}"
        case Op.Case:
            kind, constant, target = operands
            return f"{_constant(program, kind, constant)} to {base + target}"
        case Op.OldCall:
            return _function(program, operands[0])
        case Op.CallBI if operands[0] < len(BUILTINS):
            return BUILTINS[operands[0]].name
        case Op.CWordPFP if operands[0] >= STACK:
            return f"local {operands[0] - STACK}"
    return ", ".join(map(str, operands))


def _constant(program: Program, kind: int, operand: int) -> str:
    try:
        return _literal(program.constant(kind, operand))
    except LoadError:
        return f"{operand} (missing)"


def _literal(value: Value) -> str:
    if isinstance(value, Char):
        return f"'{LETTERS[value & 0xFF].translate(_ESCAPES)}'"
    if isinstance(value, bytes):
        more = "..." if len(value) > _LONGEST_STRING else ""
        return f'"{as_text(value[:_LONGEST_STRING]).translate(_ESCAPES)}"{more}'
    return str(value) if isinstance(value, int) else str(float(f"{value:.7g}"))
