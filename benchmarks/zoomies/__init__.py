"""ZOOMIES!: shouts on synthetic voices, and cards on rendered tables."""
