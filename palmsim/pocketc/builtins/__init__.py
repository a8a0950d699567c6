"""The functions that every PocketC applet can call."""
