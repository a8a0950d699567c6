"""Fonts and icons as text art, Graffiti's strokes and the demo's script."""
