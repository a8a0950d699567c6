"""What the handheld remembers, and the files that hold it."""
