"""The screen, and the fonts and bitmaps drawn on it."""
