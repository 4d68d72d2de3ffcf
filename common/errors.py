"""The error that bad input raises."""


class InputError(ValueError):
    """Something that the user gave cannot be used. The message is one line and names the cause."""
