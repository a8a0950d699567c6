"""The case, the LCD and the speaker, and pictures of them. None needs a window."""
