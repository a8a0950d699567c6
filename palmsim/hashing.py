"""SHA-256, loaded on first use: hashlib brings OpenSSL, which a launch seldom needs."""

from pkgutil import resolve_name


def sha256(data: bytes) -> bytes:
    digest: bytes = resolve_name("hashlib:sha256")(data).digest()
    return digest
