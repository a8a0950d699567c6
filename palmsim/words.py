"""Wording that messages share."""


def counted(count: int, noun: str) -> str:
    """As in "1 record" and "2,000 records"."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
