"""Everything that one run of the suite measured. A part that did not run leaves its field empty."""

from dataclasses import dataclass, field
from typing import Any

from benchmarks.matcher.contenders import CONTENDERS
from benchmarks.matcher.trials import Outcome, select, summarise
from benchmarks.matcher.works import WORKS

# A list of rows for each contender's name.
Rows = dict[str, list[dict[str, Any]]]


@dataclass
class Results:
    usual_boards: list[str]  # The speed targets are judged on these.
    outcomes: list[Outcome] = field(default_factory=list)
    your_cards: Rows = field(default_factory=dict)
    copies: Rows = field(default_factory=dict)
    decks: Rows = field(default_factory=dict)
    memory: Rows = field(default_factory=dict)
    scaling: Rows = field(default_factory=dict)
    reading: dict[str, float] = field(default_factory=dict)  # Seconds to decode a card, by the work's key.
    start: dict[str, float] | None = None

    def summaries(self) -> dict[str, dict[str, dict[str, Any]]]:
        """By the key of the work, then by the contender's name."""
        everything = {
            work.key: {
                contender.name: summarise(outcomes)
                for contender in CONTENDERS
                if (outcomes := select(self.outcomes, contender, work))
            }
            for work in WORKS
        }
        return {key: summaries for key, summaries in everything.items() if summaries}
