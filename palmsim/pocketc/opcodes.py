"""The one table of opcodes, which the machine, the listing and the compiler all read."""

import struct
from enum import IntEnum
from typing import NamedTuple, Self


class Op(IntEnum):
    """An opcode, with the layout of its operands in `struct`'s letters.

    Below, b is the top of the stack and a is under it. The names are PocketC's own.
    """

    operands: str

    def __new__(cls, code: int, operands: str = "") -> Self:
        op = int.__new__(cls, code)
        op._value_ = code
        op.operands = operands
        return op

    CInt = 0x00, "i"  # Push the int.
    CChar = 0x01, "B"  # Push the char.
    CFloat = 0x02, "H"  # Push this entry of the table of floats.
    CString = 0x03, "H"  # Push the string at this place in the pool.
    ToInt = 0x04  # These four convert the top.
    ToChar = 0x05
    ToFloat = 0x06
    ToString = 0x07
    GetG = 0x08, "H"  # Push a global.
    SetG = 0x09, "H"  # Store the top in a global, as that global's type.
    GetL = 0x0A, "H"  # These two do the same for a local.
    SetL = 0x0B, "H"
    Array = 0x0C  # Pop a count: the next constant's copies, or the next variable's index.
    IncGA = 0x0D, "H"  # These four step a global or a local, and push the new value.
    DecGA = 0x0E, "H"
    IncLA = 0x0F, "H"
    DecLA = 0x10, "H"
    IncGB = 0x11, "H"  # These four push the old one.
    DecGB = 0x12, "H"
    IncLB = 0x13, "H"
    DecLB = 0x14, "H"
    Add = 0x15  # These five raise a and b to one type, and give a result of that type.
    Sub = 0x16
    Mult = 0x17
    Div = 0x18
    Mod = 0x19
    Neg = 0x1A  # Negate the top.
    Not = 0x1B  # These nine give 1 or 0.
    And = 0x1C
    Or = 0x1D
    Eq = 0x1E
    NEq = 0x1F
    LT = 0x20
    LTE = 0x21
    GT = 0x22
    GTE = 0x23
    Jmp = 0x24, "H"  # Jump. In wide code a target counts from its function's start.
    JmpZ = 0x25, "H"  # Pop, and jump if false.
    JmpNZ = 0x26, "H"  # Pop, and jump if true.
    OldCall = 0x27, "I"  # Call this address, which narrow code gives in two bytes.
    CallBI = 0x28, "B"  # Call this built-in.
    Ret = 0x29, "B"  # Return, dropping so many arguments, and push the result.
    SetRet = 0x2A  # Pop the result.
    SetRet0 = 0x2B  # The result is 0.
    Pop = 0x2C  # Drop the top.
    PopN = 0x2D, "H"  # Drop so many.
    Link = 0x2E, "B"  # Start a frame that has so many arguments.
    UnLink = 0x2F  # Go back to the caller's frame.
    Halt = 0x30  # End the applet.
    Swap = 0x31  # Exchange a and b.
    LibCall = 0x32, "BB"  # Call a native library's function.
    CWord = 0x33, "H"  # Push a small int.
    CWordPFP = 0x34, "H"  # Push a local's address.
    Call = 0x35  # Pop an address and call it.
    Load = 0x36  # Replace an address with what is there.
    Save = 0x37  # Store b at address a, as that cell's type, and push what was stored.
    IncA = 0x38  # These two pop an address, step its cell, and push the new value.
    DecA = 0x39
    IncB = 0x3A  # These two push the old one.
    DecB = 0x3B
    BAnd = 0x3C  # These six work on bits.
    BOr = 0x3D
    BNot = 0x3E
    SL = 0x3F
    SR = 0x40
    Xor = 0x41
    NoOp = 0x42
    NoOp2 = 0x43, "H"  # The operand is a line of source, in the pool.
    AddExtI = 0x46, "BHH"  # Push the sum of two ints. The first operand says where each is.
    GetC = 0x47  # Push character b of the string at address a.
    SetC = 0x48  # Pop a char, an index and an address, and change that character.
    Case = 0x49, "BiH"  # A type, a constant and a target: if the top is equal, pop and jump.


class Instruction(NamedTuple):
    op: Op
    operands: tuple[int, ...]
    end: int  # The address of the next.


def encode(op: Op, *operands: int) -> bytes:
    """As wide code. Raises struct.error for an operand that does not fit."""
    return bytes([op]) + struct.pack(">" + op.operands, *operands)


def decode(code: bytes, address: int, wide: bool) -> Instruction | None:
    """The instruction at an address inside the code, unless it is undefined or cut short."""
    try:
        op = Op(code[address])
        layout = ">H" if op is Op.OldCall and not wide else ">" + op.operands
        operands = struct.unpack_from(layout, code, address + 1)
    except (ValueError, struct.error):
        return None
    return Instruction(op, operands, address + 1 + struct.calcsize(layout))
