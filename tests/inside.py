"""The one way for a test to see behind a Stylus."""


def session_of(stylus):
    """The session that the stylus drives. The handheld itself is its `device`."""
    return stylus._session
