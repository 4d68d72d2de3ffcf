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
from benchmarks.zoomies.talk import HELD_OUT_NAMES, HELD_OUT_TALK
from benchmarks.zoomies.voices import HELD_OUT
from boards.zoomies.reader import deck_reader
from games.zoomies.cards import Word
from webapp.zoomies.voice.spotter import can_listen, decide

Figures = dict[str, Any]
Target = tuple[str, str, str, bool | None]

# How often each is the right call in a shuffled deck.
DUE = {Word.PACK: 8 / 51, Word.MINE: 8 / 51, Word.ZOOMIES: 1 / 51, Word.NAME: 1 / 52}
DUE_OR_SILENCE = {**DUE, None: 1 - sum(DUE.values())}
PAUSE_SECONDS = 1.0  # counted after each line of talk


def run(options: Options) -> Report:
    figures: Figures = {}
    shown: list[Table] = []
    targets: list[Target] = []
    for part in options.parts(("cards", "voice")):
        figures[part], more_tables, more_targets = (_cards if part == "cards" else _voice)(options)
        shown += more_tables
        targets += more_targets
    note = "Every table view is rendered and every voice is synthetic: none of this was measured on people."
    return Report("ZOOMIES!", figures, [*shown, targets_table(targets)], note=note)


def _cards(options: Options) -> tuple[Figures, list[Table], list[Target]]:
    reader, verdicts, seconds = deck_reader(), Counter[str](), []
    views = options.cases(quick=15, full=300)
    with progress_bar("cards", views) as bar:
        for index in range(views):
            view = tables.random_view(np.random.default_rng([options.seed, index]))
            began = time.process_time()
            reading = reader.read(view.frame)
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


def _voice(options: Options) -> tuple[Figures, list[Table], list[Target]]:
    voices = [voice for voice in HELD_OUT if voice.installed]
    if not voices or not can_listen():
        why = "It needs the voice extra, and a synthesiser: piper-tts, flite or espeak-ng."
        return {}, [Table("Shouts", ["Calls"], [[NOT_MEASURED]], why)], [("Calls right", "95%", "-", None)]
    rng, noises = np.random.default_rng(options.seed), (30, 20, 10) if options.full else (20,)
    lines = HELD_OUT_TALK if options.full else HELD_OUT_TALK[::4]
    calls: dict[int, list[Trial]] = {snr: [] for snr in noises}
    talk: list[Trial] = []
    credits: Counter[tuple[str, ...]] = Counter()
    with progress_bar("voices", len(voices)) as bar:
        for voice in voices:
            for snr in noises:
                calls[snr] += shouts.calls(voice, HELD_OUT_NAMES, snr, rng)
            talk += shouts.talk(voice, lines, HELD_OUT_NAMES, rng)
            credits.update(tuple(shouts.credited_phones(voice, rng)) for _ in range(20))
            bar.update()

    heard = {snr: _hearing(trials) for snr, trials in calls.items()}
    minutes = sum(trial.seconds + PAUSE_SECONDS for trial in talk) / 60
    in_five = {kind: count * 5 / minutes for kind, count in _mistaken(talk).items()}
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
    others = [
        ["Talk", f"{len(talk)} lines, {minutes:.1f} minutes"],
        ["Penalties for talk, in five minutes", f"{in_five['penalised']:.2f}"],
        ["Cards won by talk, in five minutes", f"{in_five['rewarded']:.2f}"],
        ["One shout at three phones, credited once and to the nearest", credited],
    ]
    usual, false_calls = heard[20], sum(in_five.values())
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
        "talk": {"minutes": minutes, "in_five_minutes": in_five},
        "credited_right": credits["0",] / credits.total(),
    }
    note = f"Synthetic voices, none of them used for tuning: {', '.join(map(str, voices))}."
    return (
        figures,
        [Table("Shouts", columns, rows, note), Table("Talk and phones", ["", ""], others)],
        targets,
    )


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
    """The calls to expect from this talk, with a card always open and right calls as in a shuffled deck."""
    expected = {"penalised": 0.0, "rewarded": 0.0}
    for trial in talk:
        for right, chance in DUE_OR_SILENCE.items():
            if word := _first_call(trial, right):
                expected["rewarded" if word == right else "penalised"] += chance
    return expected
