"""The device: events in, outputs out."""
