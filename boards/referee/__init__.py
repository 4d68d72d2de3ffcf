"""The referee of one pack: judges fingertips against its cards, and reads its printed cards."""
