"""From PocketC source to an applet."""
