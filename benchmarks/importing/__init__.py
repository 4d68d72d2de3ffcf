"""How well a real game is read from photographs, measured on rendered ones."""
