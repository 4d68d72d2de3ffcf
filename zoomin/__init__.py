"""A computer-vision trainer and referee for seek-and-find games."""
