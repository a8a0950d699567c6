"""What the handheld looks like from outside. Needs no window."""
