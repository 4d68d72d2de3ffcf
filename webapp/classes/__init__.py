"""Classes: a teacher's lists of pupils, the rooms that they join by name, and their table of results."""
