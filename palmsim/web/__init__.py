"""The handheld in a browser: `page` and its parts run there, and `site` builds and serves it."""
