"""What to draw for a character that a font lacks."""

import unicodedata

_UNSEEN = ("Mn", "Me", "Cf")  # Combining marks, joiners and marks of direction.


def nearest_latin(character: str) -> str | None:
    """Its nearest ASCII: "" if it takes no room, and None if nothing is like it."""
    category = unicodedata.category(character)
    if category in _UNSEEN:
        return ""
    if category.startswith("C"):  # Control codes, and codes with no agreed meaning.
        return None
    from anyascii import anyascii  # Most launches meet no such character.

    letters = anyascii(character)
    if len(letters) > 2 and letters[0] == letters[-1] == ":":  # An emoji's name, such as :cat:.
        return None
    if letters or category == "Mc":
        return letters
    # A letter with no sound of its own, such as alef, must still show.
    return "'" if category.startswith("L") else None
