"""PocketC on the handheld."""
