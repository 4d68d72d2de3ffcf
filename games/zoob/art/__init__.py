"""ZOOB's art and its printed edition. It is handed the pieces, board and cards as plain data."""
