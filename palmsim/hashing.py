"""SHA-256 from Python's own module, where it has one: hashlib brings 4 MB of OpenSSL."""

from importlib.util import find_spec
from pkgutil import resolve_name

# From Python 3.12, before it, and in any build.
_HOME = next(filter(find_spec, ("_sha2", "_sha256", "hashlib")))


def sha256(data: bytes) -> bytes:
    digest: bytes = resolve_name(f"{_HOME}:sha256")(data).digest()
    return digest
