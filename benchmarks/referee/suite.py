"""`zoomin bench referee`: the webcam referee's figures, at 1280 x 720."""

from collections import Counter
from functools import cached_property
from typing import Any

from benchmarks.referee import finding, footage, judging, turns
from benchmarks.referee.hands import Hand, cut_out_hands, drawn_hand
from benchmarks.report import Report, Table, duration, share, targets_table
from benchmarks.suites import Options, progress_bar
from boards.generator import generate_pack
from boards.pack import Pack
from vision.loading import Pixels, load_picture

PARTS = ("footage", "registration", "pointing", "turns", "resting", "idle", "cards", "speed")
# No threshold was set on these hands, scenes or themes. The photographs show pointing, and cut out cleanly.
HANDS = (906, 912, 914, 918, 923, 933, 937, 940, 983, 989)
SCENES = ("scene-07.jpg", "scene-16.jpg", "scene-19.jpg")
THEMES = ("winter", "countryside", "reef")
NOTE = (
    "The footage and registration figures come from real cameras. All others come from composites: a board "
    "in perspective, a hand or card laid over it, then shadows, uneven light, glare, blur, noise and JPEG."
)

Target = tuple[str, str, str, bool | None]


def run(options: Options) -> Report:
    bench = _Bench(options)
    parts = options.parts(PARTS)
    if (
        options.data
        and not (options.only or options.real_pictures("hands"))
        and footage.cases_in(options.data)
    ):
        parts = ("footage",)  # Somebody's own clips, which are all that they ask about.
    targets = [target for part in parts for target in getattr(bench, part)()]
    return Report("The webcam referee", bench.figures, [targets_table(targets), *bench.tables], note=NOTE)


class _Bench:
    """Each part adds its figures and tables, and returns its targets."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.figures: dict[str, Any] = {}
        self.tables: list[Table] = []
        self._packs: dict[str, Pack] = {}

    def pack(self, theme: str = THEMES[0]) -> Pack:
        if theme not in self._packs:
            self._packs[theme] = generate_pack(900 + self.options.seed, theme)
        return self._packs[theme]

    @cached_property
    def hands(self) -> list[Hand]:
        if folder := self.options.real_pictures("hands"):
            return cut_out_hands(folder, HANDS if self.options.full else HANDS[::3])
        return [drawn_hand("point"), drawn_hand("thumb-out")]

    def footage(self) -> list[Target]:
        cases = footage.cases_in(self.options.data) if self.options.data else []
        if not cases:
            return [("Real footage", "see below", "needs --data with footage", None)]
        with progress_bar("real footage", len(cases)) as bar:
            tallies = {}
            for case in cases:
                tallies[case.name] = footage.score(case)
                bar.update()
        self.figures["footage"] = {name: dict(tally) for name, tally in tallies.items()}
        columns = {
            "Tip within half a finger": ("close", "tips"),
            "And sure": ("sure", "tips"),
            "Holds answered once, in 0.7 s": ("answered", "holds"),
            "Sure where nobody points": ("phantom", "empty"),
            "The table's ruling": ("agreed", "rulings"),
        }
        rows = [
            [
                name,
                *(share(t[part], t[whole]) for part, whole in columns.values()),
                str(t["misled"]),
                str(t["stray"]),
            ]
            for name, t in tallies.items()
        ]
        self.tables.append(Table("Real footage", ["Case", *columns, "Sure and wrong", "Stray answers"], rows))
        total = sum(tallies.values(), Counter[str]())
        placed = [t["close"] >= 0.8 * t["tips"] for t in tallies.values() if t["tips"]]
        targets = [
            _at_least("Real tips within half a finger", 0.95, total["close"], total["tips"]),
            _at_least("Cases with 80% of their tips so placed", 1, sum(placed), len(placed)),
            _at_least("Real tips right and sure", 0.85, total["sure"], total["tips"]),
            _at_least("Real holds answered once, within 0.7 s", 1, total["answered"], total["holds"]),
            _at_most("Frames with a sure tip where nobody points", 0, total["phantom"], total["empty"]),
            _at_least("Disputed calls now judged as the table did", 1, total["agreed"], total["rulings"]),
        ]
        counts = {"Sure, and over a finger off": total["misled"], "Answers outside any hold": total["stray"]}
        return [target for target in targets if target[2] != share(0, 0)] + [
            (work, "0", str(count), not count) for work, count in counts.items()
        ]

    def registration(self) -> list[Target]:
        easy, hard = (
            ("Registration, views 2 to 4", "2 px"),
            ("Registration, views 5 and 6", "5 px or no-board"),
        )
        folder = self.options.real_pictures("planar")
        if folder is None:
            return [(*easy, "needs --data", None), (*hard, "needs --data", None)]
        errors = {scene: finding.planar_errors(folder / scene) for scene in finding.PLANAR_SCENES}
        self.figures["registration"] = {
            scene: {str(v): e for v, e in views.items()} for scene, views in errors.items()
        }
        rows = [[scene, *map(_pixels, views.values())] for scene, views in errors.items()]
        note = "The mean distance from the data set's homography, over a lattice on the part in view."
        self.tables.append(
            Table("Registration", ["Scene", *(f"View {view}" for view in range(2, 7))], rows, note)
        )
        near = [views[view] for views in errors.values() for view in (2, 3, 4)]
        worst = None if None in near else max(error or 0 for error in near)
        worst_far = max(views[view] or 0 for views in errors.values() for view in (5, 6))
        return [
            (*easy, f"worst {_pixels(worst)}", worst is not None and worst <= 2),
            (*hard, f"worst {_pixels(worst_far)}", worst_far <= 5),
        ]

    def pointing(self) -> list[Target]:
        full, count = self.options.full, self.options.cases(quick=12, full=140)
        boards: dict[str, Pixels | Pack] = {theme: self.pack(theme) for theme in THEMES[: 3 if full else 1]}
        if full and (folder := self.options.real_pictures("scenes")):
            boards |= {name.removesuffix(".jpg"): load_picture(folder / name) for name in SCENES}
        with progress_bar("fingertips", count * len(boards)) as bar:
            tallies = {
                name: judging.pointing(
                    board, self.hands, count, 1000 * number + self.options.seed, bar.update
                )
                for number, (name, board) in enumerate(boards.items(), 1)
            }
        real = self.options.real_pictures("hands") is not None
        by_board = {name: each[judging.KINDS[0]] for name, each in tallies.items()}
        by_kind = {
            kind: sum((each[kind] for each in tallies.values()), Counter[str]()) for kind in judging.KINDS
        }
        self.figures["pointing"] = {
            "real_hands": real,
            "boards": {name: dict(t) for name, t in by_board.items()},
            "kinds": {kind: dict(t) for kind, t in by_kind.items()},
        }
        keys = ("boards", "close", "on_nail", "no_finger")
        rows = [
            [name, *(share(tally[key], tally["frames"]) for key in keys), share(*_right_verdicts(tally))]
            for name, tally in (by_board | by_kind).items()
        ]
        note = "Real hands, cut out of photographs." if real else "Drawn hands: give --data for real ones."
        heads = [
            "Frames",
            "Board found",
            "Tip within 1.5%",
            "Or half a finger",
            "No finger seen",
            "Verdicts right",
        ]
        self.tables.append(Table("Pointing", heads, rows, note))
        total = by_kind[judging.KINDS[0]]
        points = total["points"]
        punished = share(total["right_punished"], points)
        return [
            _at_least("Fingertip within 1.5% of the board's width", 0.95, total["close"], total["frames"]),
            ("The same, or within half a finger", "", share(total["on_nail"], total["frames"]), None),
            _at_least("Verdicts right", 0.98, *_right_verdicts(total)),
            _at_most("Wrong points accepted", 0.005, total["wrong_accepted"], points),
            ("Right points that cost a miss", "", punished, None),
        ]

    def turns(self) -> list[Target]:
        count = self.options.cases(quick=1, full=30)
        with progress_bar("videos of an answer", count) as bar:
            tally = turns.turns(self.pack().board.pixels, self.hands, count, self.options.seed, bar.update)
        self.figures["turns"] = dict(tally)
        return [("A hover, then a hold: one answer, the hold's", "", share(tally["answered"], count), None)]

    def resting(self) -> list[Target]:
        count = self.options.cases(quick=9, full=150)
        with progress_bar("resting hands", count) as bar:
            tally = judging.resting(self.pack().board.pixels, count, self.options.seed, bar.update)
        self.figures["resting"] = dict(tally)
        return [
            _at_most("A resting hand, or glare, taken for a finger", 0.05, tally["seen"], count),
            _at_most("The same, surely", 0, tally["sure"], count),
        ]

    def idle(self) -> list[Target]:
        seconds, rate = (60, 10) if self.options.full else (8, 6)
        with progress_bar("an empty board", seconds * rate) as bar:
            tally = judging.idle_answers(self.pack().board.pixels, seconds, rate, bar.update)
        self.figures["idle"] = {"seconds": seconds, **tally}
        answers = tally["answers"]
        return [
            (f"Answers in {seconds} s of empty board", "0", str(answers), not answers and not tally["lost"])
        ]

    def cards(self) -> list[Target]:
        count = self.options.cases(quick=6, full=240)
        with progress_bar("cards", count + count // 2) as bar:
            tally = judging.card_reading(
                self.pack(), self.pack(THEMES[1]), count, self.options.seed, bar.update
            )
        self.figures["cards"] = dict(tally)
        return [
            _at_least("Cards recognised", 0.99, tally["recognised"], tally["known"]),
            _at_most("Unknown cards taken for known", 0, tally["unknown_taken"], tally["unknown"]),
        ]

    def speed(self) -> list[Target]:
        costs = finding.frame_costs(self.pack().board.pixels, self.hands[0], 60 if self.options.full else 15)
        self.figures["seconds_per_frame"] = costs
        names = {
            "steady": "Tracked, camera at rest",
            "shaken": "Tracked, camera shaking in every frame",
            "afresh": "Finding the board afresh",
            "sift": "Plain SIFT registration",
        }
        rows = [[label, duration(costs[key]), f"{1 / costs[key]:.1f}"] for key, label in names.items()]
        note = "Wall time. Tracked frames include finding the fingertip of a moving hand, but not decoding."
        self.tables.append(Table("Speed", ["Frame", "Time", "Frames a second"], rows, note))
        ratio, rate = costs["steady"] / costs["sift"], 1 / costs["steady"]
        return [
            ("A tracked frame over plain SIFT", "at most 0.2", f"{ratio:.2f}", ratio <= 0.2),
            ("Frames a second", "30", f"{rate:.0f}", rate >= 30),
        ]


def _right_verdicts(tally: Counter[str]) -> tuple[int, int]:
    return tally["right_accepted"] + tally["wrong_refused"], 2 * tally["points"]


def _pixels(error: float | None) -> str:
    return "no-board" if error is None else f"{error:.2f} px"


def _at_least(work: str, target: float, part: int, whole: int) -> Target:
    return work, f"{target:.0%}", share(part, whole), part >= target * whole


def _at_most(work: str, target: float, part: int, whole: int) -> Target:
    return work, f"at most {target:.1%}" if target else "none", share(part, whole), part <= target * whole
