"""Forms, controls, menus and dialogs, with the geometry of Palm OS 3.3."""
