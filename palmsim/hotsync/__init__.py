"""Files in and out: installing, zips, backups and beams."""
