"""Hearing calls: bursts of sound, the word in a burst, and whose shout it was."""
