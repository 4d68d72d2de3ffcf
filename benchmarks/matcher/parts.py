"""The parts of the matcher's suite. Each measures one thing, and adds it to the results."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from math import inf
from typing import Any

from benchmarks.matcher import labelled, works
from benchmarks.matcher.cases import ANY, UPRIGHT, present_cases
from benchmarks.matcher.contenders import (
    CONTENDERS,
    NO_HINTS,
    Contender,
    MatchTemplate,
    MultiTemplateMatching,
    Sift,
    SweptMatchTemplate,
    Zoomin,
)
from benchmarks.matcher.generated import generated_deck
from benchmarks.matcher.growth import WHOLE_DECK, home_of, mosaic, time_decks
from benchmarks.matcher.photographs import count_copies, part_cases
from benchmarks.matcher.processes import measure_alone, measure_start
from benchmarks.matcher.results import Results, Rows
from benchmarks.matcher.trials import Prepared, can_run, prepare_anew, run_trials, seconds_to_read, timed
from benchmarks.matcher.works import Deck
from benchmarks.suites import Options
from common.errors import InputError
from vision.loading import Pixels

CARD_PARTS = (
    *("screens", "puzzles", "reported", "new-picture"),
    *("speed", "sureness", "generated", "planar", "covered", "symbols"),
)
# Seconds after which a slow peer gets no further card of a kind of work.
QUICK_PATIENCE, FULL_PATIENCE = 0.7, 10.0
# zoomin and SIFT get every card, but for a limit that keeps the quick form quick on a slow machine.
QUICK_FAST_PATIENCE = 2.0
# These take many seconds for one card, so the quick form leaves them out.
SLOWEST = ((SweptMatchTemplate, works.ANY), (MultiTemplateMatching, works.TURNED))


@dataclass
class Run:
    options: Options
    boards: dict[str, Pixels]
    results: Results
    progress: Callable[[str, float], None]  # What is going on, and the share of this part that it ends.
    _sift: Prepared | None = None

    @property
    def count(self) -> int:
        return self.options.cases(quick=30, full=240)

    @property
    def is_thorough(self) -> bool:
        return self.options.full or bool(self.options.only)

    @property
    def usual_board(self) -> Pixels:
        return self.boards[self.results.usual_boards[0]]

    def your_cards(self, cards: dict[str, Pixels]) -> None:
        """Nobody knows where these lie, so each contender's answer is shown and none is judged."""
        for contender in self._able(Zoomin, MatchTemplate, Sift):
            prepared, _ = self._prepare(contender, self.usual_board)
            rows = self.results.your_cards[contender.name] = []
            for name, card in cards.items():
                try:
                    pose, seconds = timed(prepared.find, card, NO_HINTS)
                except InputError as error:
                    raise InputError(f"{name}: {error}") from error
                place = asdict(pose) if pose else {}
                rows.append({"card": name, "found": bool(pose), **place, "seconds": seconds})
                self.progress(f"{contender.name}: your cards", 1 / 3 / len(cards))

    def trials(self, parts: Sequence[str]) -> None:
        """The parts that find single cards run together, so that a board is prepared once for all of them."""
        seed = self.options.seed
        decks: list[Deck] = []
        if "speed" in parts:
            decks += works.speed_decks(self.boards, self.count, seed)
        if "sureness" in parts:
            decks += works.sureness_decks(self.boards, self.count, seed)
        if "generated" in parts and not self.options.board:
            for number, first in enumerate(range(0, self.count, WHOLE_DECK)):
                deck = generated_deck(seed + number)
                decks.append(replace(deck, cases=deck.cases[: self.count - first]))
        if "planar" in parts and (folder := self.options.real_pictures("planar")):
            decks += works.planar_decks(folder, self.count, seed)
        if self.is_thorough:
            decks += [deck for deck in self._slow_decks(parts) if deck.work in works.WORKS]
        usual = [deck for deck in decks if deck.board_name in self.results.usual_boards]
        for work in (works.ANY, works.FOREIGN):
            if cards := [case.card for deck in usual if deck.work is work for case in deck.cases]:
                self.results.reading[work.key] = seconds_to_read(cards)
        self.results.outcomes += run_trials(
            decks,
            self._prepare,
            self._patience,
            lambda doing, share: self.progress(doing, share * len(CARD_PARTS)),
        )

    def _slow_decks(self, parts: Sequence[str]) -> Iterator[Deck]:
        """Those that the quick form leaves out, since they have many boards to prepare."""
        real, count, seed = self.options.real_pictures, self.count, self.options.seed
        if "screens" in parts and (folder := real("suite")):
            yield from labelled.screen_decks(folder, count, seed)
        if "puzzles" in parts and (folder := real("puzzles")):
            yield from labelled.puzzle_decks(folder, count)
        if "puzzles" in parts and (folder := real("pages")):
            yield labelled.park_deck(folder, count)
        if "reported" in parts and (folder := real("reported")):
            yield from labelled.reported_decks(folder)
        if "new-picture" in parts:
            yield from works.new_picture_decks(self.boards, count, seed)
        if "covered" in parts:
            yield from works.covered_decks(self.boards, count, seed)
        if "symbols" in parts and (symbols := real("symbols")) and (photographs := real("cards")):
            yield from works.symbol_decks(symbols, photographs)

    def copies(self) -> None:
        real, decks = self.options.real_pictures, list[Deck]()
        if self.is_thorough and (folder := real("suite")):
            decks += labelled.suite_decks(folder)
        if self.is_thorough and (folder := real("reported")):
            decks += [deck for deck in labelled.reported_decks(folder) if deck.work is works.REPORTED_COPIES]
        if folder := real("parts"):
            pictures = part_cases(folder).items()
            decks += [Deck(works.PARTS, name, board, [case]) for name, (board, case) in pictures]
        for deck in decks:
            is_affordable = self.options.full and works.megapixels(deck.board) <= works.USUAL_MEGAPIXELS[1]
            for contender in deck.work.contenders:
                self.progress(f"{contender.name}: every copy", 1 / len(decks) / len(deck.work.contenders))
                if (is_affordable or contender in (Zoomin, MatchTemplate)) and can_run(contender, deck.board):
                    row = _every_copy(self._prepare(contender, deck.board)[0], deck)
                    self.results.copies.setdefault(contender.name, []).append(row)

    def deck(self) -> None:
        """Of the peers only SIFT and the sweep can search for size, and the sweep would take an hour."""
        whole = min(WHOLE_DECK, self.options.count or WHOLE_DECK)
        sizes = [size for size in ((1, 10, 30, 60) if self.options.full else (1, 10)) if size < whole]
        for contender in self._able(Zoomin, Sift):
            self.progress(f"{contender.name}: a whole deck", 0)
            prepared = self._prepare(contender, self.usual_board)
            rows = time_decks(prepared, self.usual_board, [*sizes, whole], self.options.seed)
            self.results.decks[contender.name] = rows
            self.progress("", 1 / 2)

    def memory(self) -> None:
        board = self.usual_board
        for contender in self._able(*(CONTENDERS if self.options.full else (Zoomin, MatchTemplate, Sift))):
            self._alone(self.results.memory, contender, board, board, 1)
            self.progress("", 1 / len(CONTENDERS))

    def scaling(self) -> None:
        home = home_of(self.usual_board)
        sizes = (1, 2, 5, 10, 20, 50) if self.options.full else (1, 10)
        for size in sizes:
            board = mosaic(home, self.boards.values(), size)
            for contender in (Zoomin, MatchTemplate, Sift) if self.options.full else (Zoomin, MatchTemplate):
                if can_run(contender, board):
                    cards = 3 if contender is MatchTemplate else min(self.count, 20)
                    self._alone(self.results.scaling, contender, board, home, cards)
            self.progress("", size / sum(sizes))

    def start(self) -> None:
        self.progress("zoomin: starting", 0)
        self.results.start = measure_start(self.usual_board, self.options.seed, 5 if self.options.full else 1)

    def _alone(
        self, rows: Rows, contender: type[Contender], board: Pixels, source: Pixels, count: int
    ) -> None:
        size = round(works.megapixels(board), 1)
        size = int(size) if size.is_integer() else size
        self.progress(f"{contender.name}: {size} megapixels", 0)
        cases = present_cases(
            source, count, self.options.seed, ANY if contender in (Zoomin, Sift) else UPRIGHT
        )
        figures = measure_alone(contender, board, [case.card for case in cases])
        rows.setdefault(contender.name, []).append({"megapixels": size} | (figures or {"failed": True}))

    def _prepare(self, contender: type[Contender], board: Pixels) -> Prepared:
        """SIFT takes seconds and puts nothing off, so the board that every part uses is prepared once."""
        if contender is not Sift or board is not self.usual_board:
            return prepare_anew(contender, board)
        self._sift = self._sift or prepare_anew(contender, board)
        return self._sift

    def _able(self, *contenders: type[Contender]) -> list[type[Contender]]:
        return [contender for contender in contenders if can_run(contender, self.usual_board)]

    def _patience(self, contender: type[Contender], deck: Deck) -> float:
        if contender is Sift and deck.work in works.NEW_PICTURE:
            return QUICK_PATIENCE  # It takes a second or more for each picture.
        if contender in (Zoomin, Sift) or deck.work not in (works.UPRIGHT, works.TURNED, works.ANY):
            return inf if self.options.full or self.options.count else QUICK_FAST_PATIENCE
        if deck.board_name not in self.results.usual_boards:
            return 0
        if not self.options.full:
            return 0 if (contender, deck.work) in SLOWEST else QUICK_PATIENCE
        return FULL_PATIENCE / len(self.results.usual_boards)


def _every_copy(prepared: Contender, deck: Deck) -> dict[str, Any]:
    """Return a row for the deck's board: its copies, those found, the extras, and the seconds for a card."""
    answers, seconds = timed(lambda: {case: prepared.find_all(case.card) for case in deck.cases})
    counts = [count_copies(deck.board, case, poses) for case, poses in answers.items()]
    return {
        "work": deck.work.key,
        "picture": deck.board_name,
        "copies": sum(len(case.truths) for case in deck.cases),
        "found": sum(found for found, _ in counts),
        "extras": sum(extras for _, extras in counts),
        "seconds": seconds / len(deck.cases),
    }
