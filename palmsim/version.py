"""Here, and not only in the package's metadata, which is slow to read and is not on the page."""

VERSION = "2.0.0"
