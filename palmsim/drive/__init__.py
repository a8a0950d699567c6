"""Ways to work the handheld without hands."""
