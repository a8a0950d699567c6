"""Applet files that our compiler does not write."""

import struct

from palmsim.pocketc.program import Program


def as_prc(program, resource_type=b"PCpc"):
    """A standalone application: a stub of 68000 code, and the applet's parts as resources."""
    resources = [(b"code", 1, b"\x4e\x75")]
    resources += [(resource_type, n, data) for n, data in enumerate(program.records, 1001)]
    header = struct.pack(">32sH26x8s8xH", program.name.encode(), 1, b"applTest", len(resources))
    start = len(header) + 10 * len(resources)
    for kind, number, data in resources:
        header += struct.pack(">4sHI", kind, number, start)
        start += len(data)
    return header + b"".join(data for _, _, data in resources)


def assembled(code, strings=b"", cells=bytes(6), segments=()):
    """`code` is in hex, header and all."""
    code = bytes(2) + bytes.fromhex(code)
    return Program("Test", code, bytes(6), bytes(3) + strings, cells, segments)
