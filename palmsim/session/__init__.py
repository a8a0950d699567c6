"""What every host shares: the session, pacing, the key map and finding applets."""
