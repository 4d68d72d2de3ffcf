"""Players' profiles and results, which every game may add to."""
