"""Building the page as a folder of static files, and serving it. This runs on the desktop."""
