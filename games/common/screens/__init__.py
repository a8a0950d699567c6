"""What both games show and do on the handheld."""
