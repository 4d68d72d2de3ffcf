"""A page's own puzzle: telling its scene from its key, and placing the key's targets."""
