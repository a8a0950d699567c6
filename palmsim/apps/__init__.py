"""The built-in applications."""
