"""The owner's pages for making, bringing in, correcting and printing boards."""
