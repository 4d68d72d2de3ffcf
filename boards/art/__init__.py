"""Things to draw: OpenMoji pictures, and the folk, rides and buildings that are put together with them."""
