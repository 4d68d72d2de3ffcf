"""A camera over a table: where the known board is, what points at it, and which known pictures are shown."""
