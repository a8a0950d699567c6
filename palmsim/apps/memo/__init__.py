"""Memo Pad."""
