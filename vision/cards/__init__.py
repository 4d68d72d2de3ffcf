"""Reading the cards in a photograph: outline, straighten, and identify among known faces."""
