"""Hat Trick 2.0, a timed solitaire by BJ Byrne (1999)."""
