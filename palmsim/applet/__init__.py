"""What an applet is, and what the handheld offers it. `palmsim` publishes the names."""
