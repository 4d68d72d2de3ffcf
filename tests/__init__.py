"""The tests. Being a package keeps `tests.vision` apart from `vision`, and lets tests share helpers."""
