"""`zoomin bench zoomies`: reading real cards, and hearing shouts."""

import time
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from benchmarks.report import NOT_MEASURED, Report, Table, duration, share, targets_table
from benchmarks.suites import Options, progress_bar
from benchmarks.zoomies import shouts, tables
from benchmarks.zoomies.shouts import Trial
from benchmarks.zoomies.talk import HELD_OUT_SCRIPT, TUNING_SCRIPT
from benchmarks.zoomies.voices import HELD_OUT, TUNING
from games.zoomies.art.reader import read_cards
from games.zoomies.rules.cards import Word
from games.zoomies.voice.spotter import can_listen, decide

Figures = dict[str, Any]
Target = tuple[str, str, str, bool | None]

# How often each is the right call in a shuffled deck.
DUE = {Word.PACK: 8 / 51, Word.MINE: 8 / 51, Word.ZOOMIES: 1 / 51, Word.NAME: 1 / 52}
DUE_OR_SILENCE = [*DUE.items(), (None, 1 - sum(DUE.values()))]
PAUSE_SECONDS = 1.0  # counted after each line of talk


def run(options: Options) -> Report:
    figures: Figures = {}
    shown: list[Table] = []
    targets: list[Target] = []
    for part in options.parts(("cards", "voice", "tuning")) if options.only else ("cards", "voice"):
        measured = _cards(options) if part == "cards" else _voice(options, tuning=part == "tuning")
        figures[part], more_tables, more_targets = measured
        shown += more_tables
        targets += more_targets
    note = "Every table view is rendered and every voice is synthetic: none of this was measured on people."
    return Report("ZOOMIES!", figures, [*shown, targets_table(targets)], note=note)


def _cards(options: Options) -> tuple[Figures, list[Table], list[Target]]:
    verdicts, seconds = Counter[str](), []
    views = options.cases(quick=15, full=300)
    with progress_bar("cards", views) as bar:
        for index in range(views):
            view = tables.random_view(np.random.default_rng([options.seed, index]))
            began = time.process_time()
            reading = read_cards(view.frame)
            seconds.append(time.process_time() - began)
            verdicts += tables.judge(view, reading)
            bar.update()
    cards, took = 2 * views, float(np.median(seconds))
    row = [
        str(views),
        *(share(verdicts[key], cards) for key in ("right", "not sure", "wrong")),
        duration(took),
    ]
    table = Table("Real cards", ["Views", "Right", "Not sure", "Wrong", "CPU time a frame"], [row])
    met = verdicts["right"] >= 0.99 * cards and not verdicts["wrong"]
    figures = {"cards": cards, **verdicts, "median_cpu_seconds": took}
    return figures, [table], [("Cards read right", "99%, none wrong", row[1], met)]


def _voice(options: Options, tuning: bool) -> tuple[Figures, list[Table], list[Target]]:
    cast, script = (TUNING, TUNING_SCRIPT) if tuning else (HELD_OUT, HELD_OUT_SCRIPT)
    voices = [voice for voice in cast if voice.installed]
    if not voices or not can_listen():
        why = "It needs the voice extra, and a synthesiser: piper-tts, flite or espeak-ng."
        return {}, [Table("Shouts", ["Calls"], [[NOT_MEASURED]], why)], [("Calls right", "95%", "-", None)]
    rng, noises = np.random.default_rng(options.seed), (30, 20, 10) if options.full else (20,)
    lines = (script.exclamations + script.sentences)[:: 1 if options.full else 7]
    calls: dict[int, list[Trial]] = {snr: [] for snr in noises}
    talk: list[Trial] = []
    credits: Counter[tuple[str, ...]] = Counter()
    with progress_bar("voices", len(voices)) as bar:
        for voice in voices:
            for snr in noises:
                calls[snr] += shouts.calls(voice, script.names, snr, rng)
            talk += shouts.talk(voice, lines, script.names, rng)
            credits.update(tuple(shouts.credited_phones(voice, rng)) for _ in range(20))
            bar.update()

    heard = {snr: _hearing(trials) for snr, trials in calls.items()}
    mistaken = {
        "Sentences": _mistaken([trial for trial in talk if trial.text in script.sentences]),
        "Exclamations, rhymes and laughs": _mistaken(
            [trial for trial in talk if trial.text not in script.sentences]
        ),
        "All": _mistaken(talk),
    }
    columns = [
        "Over the noise",
        "Right call heard",
        "False call heard",
        "Taken for another call",
        "Timing error",
    ]
    rows = [
        [
            f"{snr} dB",
            *(share(each[key], each["calls"]) for key in ("right_heard", "false_heard", "confused")),
            f"{each['median_timing_error_ms']:.0f} ms",
        ]
        for snr, each in heard.items()
    ]
    credited = share(credits["0",], credits.total())
    talk_rows = [[kind, *(f"{value:.2f}" for value in each.values())] for kind, each in mistaken.items()]
    usual, false_calls = heard[20], mistaken["All"]["penalties"] + mistaken["All"]["cards_won"]
    targets: list[Target] = [
        (
            "Calls right, 20 dB over the noise",
            "95%",
            rows[noises.index(20)][1],
            usual["right_heard"] >= 0.95 * usual["calls"],
        ),
        ("Calls out of five minutes of talk", "under 1", f"{false_calls:.2f}", false_calls < 1),
    ]
    figures = {
        "voices": [str(voice) for voice in voices],
        "calls_by_snr_db": heard,
        "talk": mistaken,
        "credited_right": credits["0",] / credits.total(),
    }
    used = "all" if tuning else "none"
    note = f"Synthetic voices, {used} of them used for tuning: {', '.join(map(str, voices))}."
    shown = [
        Table("Shouts", columns, rows, note),
        Table("Talk", ["Kind", "Minutes", "Penalties in 5 minutes", "Cards won in 5 minutes"], talk_rows),
        Table("One shout at three phones", ["Credited once, to the nearest"], [[credited]]),
    ]
    return figures, shown, targets


def _first_call(trial: Trial, right: Word | None) -> Word | None:
    return next(filter(None, (decide(scores, right) for scores in trial.heard)), None)


def _hearing(trials: Sequence[Trial]) -> Figures:
    """Each call is tried where it is the right one, and where it is false."""
    errors = [abs(trial.timing_error_ms) for trial in trials if trial.timing_error_ms is not None]
    return {
        "calls": len(trials),
        "right_heard": sum(_first_call(trial, trial.word) == trial.word for trial in trials),
        "false_heard": sum(_first_call(trial, None) == trial.word for trial in trials),
        "confused": sum(
            any(_first_call(trial, due) not in (None, trial.word) for due in Word) for trial in trials
        ),
        "median_timing_error_ms": float(np.median(errors or [0])),
    }


def _mistaken(talk: Sequence[Trial]) -> dict[str, float]:
    """The calls to expect in five minutes, with a card always open and right calls as in a shuffled deck."""
    minutes = sum(trial.seconds + PAUSE_SECONDS for trial in talk) / 60
    expected = {"minutes": minutes, "penalties": 0.0, "cards_won": 0.0}
    for trial in talk:
        for right, chance in DUE_OR_SILENCE:
            if word := _first_call(trial, right):
                expected["cards_won" if word == right else "penalties"] += chance * 5 / minutes
    return expected
