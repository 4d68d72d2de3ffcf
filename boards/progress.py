"""The callback by which long tasks report progress."""

from collections.abc import Callable

Progress = Callable[[float, str], None]
"""Called with the share that is done, from 0 to 1, and the name of the step."""


def silent(share: float, step: str) -> None:
    """Ignore a report of progress."""
