"""What the compiler makes, run on the machine and held against a model that shares no code."""

import operator

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from palmsim.cli.console import Console
from palmsim.pocketc.compiler import compile_source
from palmsim.pocketc.program import load

# A value is one of numpy's numbers, or a str. An expression is a value, or (sign, *operands).
CHAR, INT, FLOAT = np.int8, np.int32, np.float32
RANKS = [CHAR, INT, FLOAT, str]
CASTS = {"(char)": CHAR, "(int)": INT, "(float)": FLOAT, "(string)": str}
COMPARISONS = {"==": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
ARITHMETIC = {"+": "add", "-": "sub", "*": "mul", "&": "and_", "|": "or_", "^": "xor"}
LEVELS = [["||"], ["&&"], ["|"], ["^"], ["&"], [*COMPARISONS], ["<<", ">>"], [*"+-"], [*"*/%"]]
LEVEL = {sign: level for level, signs in enumerate(LEVELS) for sign in signs}
UNARY, PRIMARY = len(LEVELS), len(LEVELS) + 1


class Refused(Exception):
    """The machine must stop with an error."""


class Unmodelled(Exception):
    """Undefined, or a conversion between text and numbers that has tests of its own."""


def converted(value, kind):
    if type(value) is kind:
        return value
    if kind is str and type(value) is INT:
        return str(value)
    if kind is str and type(value) is CHAR and value >= 0:
        return chr(value).strip("\0")
    if kind is str or type(value) is str or not abs(float(value)) < 2**31:
        raise Unmodelled
    return FLOAT(value) if kind is FLOAT else np.int64(value).astype(kind)


def unary(sign, value):
    if sign in CASTS:
        return converted(value, CASTS[sign])
    if sign == "!":
        return INT(not value)
    if type(value) is str or (sign, type(value)) == ("~", FLOAT):
        raise Refused
    return -value if sign == "-" else ~value


def binary(sign, left, right):
    if sign in ("&&", "||"):
        return INT(all([left, right]) if sign == "&&" else any([left, right]))
    if sign in ("<<", ">>"):
        if type(left) in (FLOAT, str):
            raise Refused
        if not 0 <= (count := int(converted(right, INT))) < 32:
            raise Unmodelled
        return (np.int64(left) << count if sign == "<<" else np.int64(left) >> count).astype(
            left.dtype
        )
    kind = max(type(left), type(right), key=RANKS.index)
    left, right = converted(left, kind), converted(right, kind)
    if sign in COMPARISONS:
        return INT(getattr(operator, COMPARISONS[sign])(left, right))
    if (kind is str and sign != "+") or (kind is FLOAT and sign in "%&|^"):
        raise Refused
    if sign in ARITHMETIC:
        return getattr(operator, ARITHMETIC[sign])(left, right)
    if not right:
        raise Refused
    if kind is FLOAT:
        return left / right
    whole = int(int(left) / int(right))
    return np.int64(whole if sign == "/" else int(left) - whole * int(right)).astype(kind)


def value_of(expression):
    if not isinstance(expression, tuple):
        return expression
    sign, *operands = expression
    values = [value_of(operand) for operand in operands]
    with np.errstate(all="ignore"):
        value = unary(sign, *values) if len(values) == 1 else binary(sign, *values)
    if type(value) is FLOAT and not np.isfinite(value):
        raise Unmodelled
    return value


def written(expression, level=0):
    """With no more brackets than the grammar needs, so that precedence is tested too."""
    if not isinstance(expression, tuple):
        if type(expression) is CHAR:
            return f"'\\x{int(expression) % 256:02x}'"
        if type(expression) is INT:
            return str(int(expression) % 2**32)
        return f'"{expression}"' if type(expression) is str else f"{float(expression):.17e}"
    sign, *operands = expression
    if len(operands) == 1:
        own, text = UNARY, f"{sign} {written(operands[0], UNARY if sign in CASTS else PRIMARY)}"
    else:
        own = LEVEL[sign]
        left = written(operands[0], own + 1 if sign in COMPARISONS else own)
        text = f"{left} {sign} {written(operands[1], own + 1)}"
    return text if own >= level else f"({text})"


SMALL = st.integers(1, 9).map(INT)
WHOLE = SMALL | st.integers(-(2**31), 2**31 - 1).map(INT) | st.integers(-128, 127).map(CHAR)
ANY = WHOLE | st.floats(0, 2**40, width=32).map(FLOAT) | st.text("ab1", max_size=2)


def expressions(leaves):
    return st.recursive(
        leaves,
        lambda inner: (
            st.tuples(st.sampled_from([*LEVEL]), inner, inner)
            | st.tuples(st.sampled_from([*"-!~", *CASTS]), inner)
        ),
        max_leaves=8,
    )


def operations(leaves):
    return st.tuples(st.sampled_from([*LEVEL]), expressions(leaves), expressions(leaves))


# It prints an argument's type, which a call through a pointer keeps, and whether it is right.
CHECK = """check(int got, int expected) {{ puts(typeof(&got)); puts(got == expected); }}
main() {{ pointer p; p = check; (*p)({}, {}); }}"""


@settings(max_examples=6 * settings().max_examples)
@given(operations(SMALL) | operations(WHOLE) | operations(ANY))
def test_an_expression_has_the_type_and_value_that_the_model_gives(expression):
    try:
        value = value_of(expression)
        expected = "ok", "cifs"[RANKS.index(type(value))] + "1"
    except Refused:
        value, expected = "", ("vm_error", "")
    except Unmodelled:
        return
    source = CHECK.format(written(expression), written(value))
    result = Console(compile_source(source)).run()
    assert (result.end, result.out) == expected, source


def output(source):
    result = Console(load(compile_source(source).encode())).run()
    assert (result.end, result.message) == ("ok", None)
    return result.out


def test_a_function_can_be_used_before_it_is_defined():
    source = """odd(int); pointer early = odd;
    even(int n) { if (n) return odd(n - 1); return 1; }
    odd(int n) { pointer p = even; if (n) return (*p)(n - 1); return 0; }
    main() { puts(even(6)); puts((*early)(6)); }"""
    assert output(source) == "10"


def test_code_past_one_record_goes_on_in_further_segments():
    padding = "f;" * 6000
    source = f"""last(int);
    f() {{ if (0) {{ {padding} }} return last(2); }}
    last(int n) {{ if (0) {{ {padding} }} while (n--) puts(n); return 7; }}
    main() {{ puts(f()); }}"""
    assert output(source) == "107"
