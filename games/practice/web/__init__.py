"""The web side of practice: its pages, profiles and progress."""
