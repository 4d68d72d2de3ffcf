"""`zoomin bench`: the matcher beside its peers, on the same cases in the same run."""

from time import perf_counter

from benchmarks.matcher import tables
from benchmarks.matcher.cases import TOLERANCE, present_cases
from benchmarks.matcher.contenders import CONTENDERS, Zoomin
from benchmarks.matcher.generated import generated_deck
from benchmarks.matcher.parts import CARD_PARTS, Run
from benchmarks.matcher.photographs import PLANAR_TOLERANCE, scenes
from benchmarks.matcher.results import Results
from benchmarks.matcher.targets import judge
from benchmarks.matcher.trials import warm_up
from benchmarks.matcher.works import megapixels, usual_boards
from benchmarks.report import Report, targets_table
from benchmarks.suites import Options, progress_bar
from common.errors import InputError
from vision.loading import Pixels, flatten, load_picture

PARTS = (*CARD_PARTS, "deck", "copies", "scaling", "memory", "start")
# The quick form starts no further part after this many seconds, so that it ends within a minute.
QUICK_SECONDS = 36


def run(options: Options) -> Report:
    parts = options.parts(PARTS)
    cards = {str(path): load_picture(path) for path in options.cards}
    steps = len(PARTS) + bool(cards)
    with progress_bar("loading the pictures", steps) as bar:
        began = perf_counter()
        boards = _boards(options)
        notes = []
        try:
            present_cases(next(iter(usual_boards(boards).values())), 5, options.seed)
        except InputError as error:
            if not cards:
                raise
            parts, notes = (), [f"Only your cards were timed: {error}."]
        bar.set_description_str("warming up (slow the first time)")
        loading_seconds = perf_counter() - began
        warm_up(Zoomin)
        began = perf_counter() - loading_seconds

        def progress(doing: str, share: float) -> None:
            bar.set_description_str(doing or bar.desc, refresh=False)
            bar.update(min(share, steps - bar.n))

        measure = Run(options, boards, Results(list(usual_boards(boards))), progress)
        if cards:
            measure.your_cards(cards)
        measure.trials(parts)
        late = []
        for number, part in enumerate(PARTS[len(CARD_PARTS) :], len(CARD_PARTS) + bool(cards)):
            bar.n = number
            if part not in parts:
                continue
            if options.full or options.only or perf_counter() - began < QUICK_SECONDS:
                getattr(measure, part)()
            else:
                late.append(part)
    if late:
        notes.append(f"Left out to keep it quick: `--only {','.join(late)}` measures those.")
    return _report(options, boards, measure.results, notes)


def _boards(options: Options) -> dict[str, Pixels]:
    if options.board:
        return {options.board.name: flatten(load_picture(options.board))}
    folder = options.real_pictures("scenes")
    real = scenes(folder) if folder else {}
    if not real:
        deck = generated_deck(options.seed)
        return {deck.board_name: deck.board}
    return real if options.full else dict(list(usual_boards(real).items())[:1])


def _report(options: Options, boards: dict[str, Pixels], results: Results, notes: list[str]) -> Report:
    verdicts = judge(results)
    missing = {peer.name: peer.install for peer in CONTENDERS if not peer.is_installed()}
    sizes = {name: round(megapixels(board), 1) for name, board in boards.items()}
    figures = {
        "boards_megapixels": sizes,
        "missing_peers": list(missing),
        "works": results.summaries(),
        "your_cards": results.your_cards,
        "copies": results.copies,
        "decks": results.decks,
        "memory": results.memory,
        "scaling": results.scaling,
        "reading_seconds": results.reading,
        "start_seconds": results.start,
        "targets": [verdict._asdict() for verdict in verdicts],
    }
    planar = f", or {PLANAR_TOLERANCE:g} px in a second photograph, or as labelled" if options.data else ""
    note = [
        f"Cards are cut from {', '.join(f'{name} ({size} megapixels)' for name, size in sizes.items())}.",
        f"Right is within {TOLERANCE:g} px{planar}. Times are medians, after a warm-up.",
        "Slow peers get fewer cards, and a target compares only the cards that both were given.",
        *(f"{name} is missing: `{command}` adds it." for name, command in missing.items()),
        *notes,
    ]
    if not options.full:
        note.append("The quick form has too few cards to prove a share; `--full` has enough, and more kinds.")
    shown = [*tables.tables(results), targets_table(verdicts)]
    return Report("The matcher and its peers", figures, shown, tables.plots(results), " ".join(note))
