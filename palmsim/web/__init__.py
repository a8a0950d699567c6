"""The handheld in a browser: its host, and the builder of its page."""
