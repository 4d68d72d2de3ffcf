"""The trainer: profiles, practice, and progress."""
