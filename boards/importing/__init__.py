"""A real game, read from photographs, scans or a PDF."""
