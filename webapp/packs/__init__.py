"""The library's boards and cards as players see them: pictures and zones, and never a place."""
