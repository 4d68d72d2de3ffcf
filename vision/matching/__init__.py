"""Finding a small picture in a big one, at any angle and size. docs/matcher.md explains the method."""

from vision.matching.match import Match
from vision.matching.matcher import Matcher, UnusableCard

__all__ = ["Match", "Matcher", "UnusableCard"]
