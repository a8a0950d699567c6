"""A 1999 Palm handheld."""
