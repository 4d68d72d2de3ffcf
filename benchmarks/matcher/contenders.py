"""zoomin and its peers behind one interface. Making a contender prepares the board."""

import importlib.util
import math
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

import cv2
import numpy as np

from benchmarks.matcher.cases import Pose, Range, cut_card, grey
from vision.loading import Pixels, flatten

if TYPE_CHECKING:
    from vision.matching import Match

# The correlation from which a template matcher's best place counts as found.
FOUND_FROM = 0.6
COPY_FROM = 0.8  # Any lower, and the gaps between machine parts are copies too.
ANGLE_STEP = 10
SCALE_STEP = 1.1
SWEPT_SCALES = (0.25, 1.0)  # Just those of the cases: zoomin, told nothing, has more to search.


@dataclass(frozen=True)
class Hints:
    """What the user tells the matcher."""

    angles: Range | None = None
    scales: Range | None = None


NO_HINTS = Hints()
SAME_SIZE = Hints(scales=(1, 1))
UPRIGHT_SAME_SIZE = Hints(angles=(0, 0), scales=(1, 1))


class Contender:
    name: ClassVar[str]
    module: ClassVar[str] = "cv2"
    install: ClassVar[str] = ""
    most_megapixels: ClassVar[float] = math.inf  # Beyond this it needs several gigabytes.

    def __init__(self, board: Pixels) -> None:
        self.board = grey(board)

    @classmethod
    def is_installed(cls) -> bool:
        return importlib.util.find_spec(cls.module) is not None

    def find(self, card: Pixels, hints: Hints) -> Pose | None:
        raise NotImplementedError

    @classmethod
    def find_anew(cls, board: Pixels, card: Pixels, hints: Hints) -> Pose | None:
        """One search of a picture that has not been prepared."""
        return cls(board).find(card, hints)

    def first_candidate(self, card: Pixels, hints: Hints) -> Pose | None:
        """The likeliest place, whether or not it counts as found."""
        return self.find(card, hints)

    def find_all(self, card: Pixels) -> list[Pose]:
        raise NotImplementedError

    def find_each(self, cards: Sequence[Pixels]) -> list[Pose | None]:
        with ThreadPoolExecutor(cv2.getNumThreads()) as pool:
            return list(pool.map(lambda card: self.find(card, NO_HINTS), cards))

    def fits(self, template: Pixels) -> bool:
        return all(np.less_equal(template.shape, self.board.shape))


class Zoomin(Contender):
    name = "zoomin"

    def __init__(self, board: Pixels, *, lazily: bool = False) -> None:
        from vision.matching import Matcher  # Late, to keep numba out of the peers' memory figures.

        self.matcher = Matcher(board, lazily=lazily)

    @classmethod
    def find_anew(cls, board: Pixels, card: Pixels, hints: Hints) -> Pose | None:
        return cls(board, lazily=True).find(card, hints)

    def first_candidate(self, card: Pixels, hints: Hints) -> Pose | None:
        matches = self.matcher.candidates(card, 1, angles=hints.angles, scales=hints.scales)
        return _pose_of(matches[0]) if matches else None

    def find(self, card: Pixels, hints: Hints) -> Pose | None:
        match = self.matcher.find(card, angles=hints.angles, scales=hints.scales)
        return _pose_of(match) if match else None

    def find_all(self, card: Pixels) -> list[Pose]:
        return [_pose_of(match) for match in self.matcher.find_all(card)]

    def find_each(self, cards: Sequence[Pixels]) -> list[Pose | None]:
        matches = self.matcher.find_each(cards)
        return [_pose_of(match) if match else None for match in matches]


class MatchTemplate(Contender):
    """One upright pass in grey, which is its fastest form."""

    name = "cv2.matchTemplate"

    def find(self, card: Pixels, hints: Hints) -> Pose | None:
        score, pose = self.best_place(grey(flatten(card)))
        return pose if score >= FOUND_FROM else None

    def first_candidate(self, card: Pixels, hints: Hints) -> Pose | None:
        return self.best_place(grey(flatten(card)))[1]

    def find_all(self, card: Pixels) -> list[Pose]:
        template = grey(flatten(card))
        scores = self.correlate(template)
        highest = cv2.dilate(scores, np.ones_like(template))
        peaks = np.argwhere(scores >= np.maximum(highest, COPY_FROM)).tolist()
        return [_centred(left, top, template) for top, left in peaks]

    def best_place(self, template: Pixels, angle: float = 0, scale: float = 1) -> tuple[float, Pose]:
        if not self.fits(template):
            return -1, Pose(0, 0)
        _, score, _, (left, top) = cv2.minMaxLoc(self.correlate(template))
        return score, _centred(left, top, template, angle, scale)

    def correlate(self, template: Pixels) -> cv2.typing.MatLike:
        return cv2.matchTemplate(self.board, template, cv2.TM_CCOEFF_NORMED)


class Skimage(MatchTemplate):
    name = "skimage match_template"
    module = "skimage"
    install = "pip install scikit-image"
    most_megapixels = 25

    def correlate(self, template: Pixels) -> cv2.typing.MatLike:
        from skimage.feature import match_template

        return np.asarray(match_template(self.board, template))  # type: ignore[no-untyped-call]


class SweptMatchTemplate(MatchTemplate):
    """A pass for each angle and scale, shared among the cores."""

    name = "cv2.matchTemplate, swept"
    most_megapixels = 6  # Here the limit is time: it takes minutes a card.

    def find(self, card: Pixels, hints: Hints) -> Pose | None:
        with ThreadPoolExecutor(cv2.getNumThreads()) as pool:
            passes = pool.map(lambda view: self.best_place(*view), _views(card, hints))
            score, pose = max(passes, key=lambda scored: scored[0])
        return pose if score >= FOUND_FROM else None


class MultiTemplateMatching(Contender):
    """Given turned copies of the card, as its tutorial does."""

    name = "Multi-Template-Matching"
    module = "MTM"
    install = "pip install --no-deps Multi-Template-Matching"

    def find(self, card: Pixels, hints: Hints) -> Pose | None:
        return next(iter(self._hits(card, hints, 1, FOUND_FROM)), None)

    def find_all(self, card: Pixels) -> list[Pose]:
        return self._hits(card, SAME_SIZE, math.inf, COPY_FROM)

    def _hits(self, card: Pixels, hints: Hints, most: float, least: float) -> list[Pose]:
        import MTM

        views = [view for view in _views(card, hints) if self.fits(view[0])]
        templates = [(str(number), view[0]) for number, view in enumerate(views)]
        hits = MTM.matchTemplates(templates, self.board, N_object=most, score_threshold=least)
        return [_centred(x, y, *views[int(label)]) for label, (x, y, *_), score in hits if score >= least]


class Corrmatch(Contender):
    name = "corrmatch"
    module = "corrmatch"
    install = "pip install corrmatch"
    # Its default of six levels shrinks a small card to nothing, and then it loses most of them.
    COARSEST_SIDE = 8
    BEAM = 4
    MOST_COPIES = 60

    def find(self, card: Pixels, hints: Hints) -> Pose | None:
        return next(iter(self._best(card, hints, 1)), None)

    def find_all(self, card: Pixels) -> list[Pose]:
        kept: list[Pose] = []
        for pose in self._best(card, SAME_SIZE, self.MOST_COPIES):
            if all(pose.distance_to(other) > min(card.shape[:2]) / 2 for other in kept):
                kept.append(pose)
        return kept

    def _best(self, card: Pixels, hints: Hints, most: int) -> list[Pose]:
        import corrmatch

        pixels = grey(flatten(card))
        levels = 1 + max(0, int(math.log2(min(pixels.shape) / self.COARSEST_SIDE)))
        template = corrmatch.Template(pixels)
        upright = hints.angles is not None
        config = corrmatch.MatchConfig(
            rotation="disabled" if upright else "enabled",
            parallel=True,
            max_image_levels=levels,
            beam_width=max(self.BEAM, 2 * most),
            per_angle_topk=max(3, most),
        )
        try:
            if upright:
                compiled = template.compile_no_rotation(levels)
            else:
                compiled = template.compile(corrmatch.CompileConfig(max_levels=levels))
            matches = compiled.matcher(config).match_topk(self.board, most)
        except RuntimeError:  # How it says that it has no candidate.
            return []
        return [
            _centred(match.x, match.y, pixels, -match.angle_deg)
            for match in matches
            if match.score >= FOUND_FROM
        ]


class Sift(Contender):
    """The board's features are found once and kept in a k-d tree; RANSAC fits a turn, scale and shift."""

    name = "SIFT, cached"
    most_megapixels = 13
    RATIO = 0.9
    LEAST_INLIERS = 4
    CONTRAST = 0.02
    TREES = 4
    CHECKS = 32

    def __init__(self, board: Pixels) -> None:
        self.points, self.descriptors = self._features(board)
        if len(self.points) >= self.LEAST_INLIERS:
            self.tree = cv2.flann.Index(self.descriptors, {"algorithm": 1, "trees": self.TREES})

    def _features(self, picture: Pixels) -> tuple[cv2.typing.MatLike, cv2.typing.MatLike]:
        sift = cv2.SIFT.create(contrastThreshold=self.CONTRAST, enable_precise_upscale=True)
        mask = picture[:, :, 3].copy() if picture.shape[2] == 4 else None
        keypoints, descriptors = sift.detectAndCompute(grey(flatten(picture)), mask)
        return np.array([keypoint.pt for keypoint in keypoints], np.float32), descriptors

    def find(self, card: Pixels, hints: Hints) -> Pose | None:
        points, descriptors = self._features(card)
        if min(len(points), len(self.points)) < self.LEAST_INLIERS:
            return None
        nearest, squared = self.tree.knnSearch(descriptors, 2, params={"checks": self.CHECKS})
        clear = np.flatnonzero(squared[:, 0] < self.RATIO**2 * squared[:, 1])
        if len(clear) < self.LEAST_INLIERS:
            return None
        targets = self.points[nearest[clear, 0]]
        fit, inliers = cv2.estimateAffinePartial2D(points[clear], targets, ransacReprojThreshold=3)
        if fit is None or len(np.unique(targets[inliers.ravel() > 0], axis=0)) < self.LEAST_INLIERS:
            return None
        x, y = fit @ ((card.shape[1] - 1) / 2, (card.shape[0] - 1) / 2, 1)
        return Pose(
            float(x), float(y), math.degrees(math.atan2(fit[0, 1], fit[0, 0])), math.hypot(*fit[0, :2])
        )


CONTENDERS: tuple[type[Contender], ...] = (
    Zoomin,
    MatchTemplate,
    SweptMatchTemplate,
    Skimage,
    MultiTemplateMatching,
    Corrmatch,
    Sift,
)


def _pose_of(match: "Match") -> Pose:
    return Pose(match.x, match.y, match.angle, match.scale)


def _centred(left: float, top: float, template: Pixels, angle: float = 0, scale: float = 1) -> Pose:
    return Pose(left + (template.shape[1] - 1) / 2, top + (template.shape[0] - 1) / 2, angle, scale)


def _views(card: Pixels, hints: Hints) -> Iterator[tuple[Pixels, float, float]]:
    """The card as it would lie on the board, at each angle and scale that the hints leave open.

    Each view is cropped to what the card fills, because a mask would make every pass several times slower.
    """
    pixels = grey(flatten(card))
    height, width = pixels.shape
    low, high = hints.scales or SWEPT_SCALES
    scales = np.geomspace(low, high, 1 + math.ceil(math.log(high / low, SCALE_STEP))).tolist()
    for angle in [0] if hints.angles else range(-180 + ANGLE_STEP, 181, ANGLE_STEP):
        cos, sin = abs(math.cos(math.radians(angle))), abs(math.sin(math.radians(angle)))
        across, down = (width, height) if cos >= sin else (height, width)
        share = min(width / (across * cos + down * sin), height / (across * sin + down * cos)) + 1e-9
        for scale in scales:
            size = [max(1, int(side * share * scale)) for side in (across, down)]
            middle = Pose((width - 1) / 2, (height - 1) / 2, -angle, 1 / scale)
            yield cut_card(pixels, middle, *size), angle, scale
