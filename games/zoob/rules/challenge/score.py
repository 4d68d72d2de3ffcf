"""A challenge's score, out of 100."""

from dataclasses import asdict, dataclass

from games.zoob.rules.builds import Build
from rules import SECOND, Json

ACCURACY, SPEED = 60, 30
FOR_A_NAME, FOR_A_SPARE, MOST_SPARES = 4, 2, 3
PAR_BASE, PAR_PER_JOINT = 10 * SECOND, 7 * SECOND


@dataclass(frozen=True, slots=True)
class Score:
    accuracy: int
    speed: int
    creativity: int

    @property
    def total(self) -> int:
        return self.accuracy + self.speed + self.creativity

    def to_json(self) -> Json:
        return asdict(self) | {"total": self.total}


def par(creation: Build) -> int:
    return PAR_BASE + PAR_PER_JOINT * len(creation.joints)


def score(creation: Build, build: Build, made: int, took: int) -> Score:
    """Score a build that has `made` of the card's joints.

    Speed is scaled by that share, so an empty mat earns none.
    """
    share = made / len(creation.joints)
    joined = {end.piece for joint in build.joints for end in joint}
    spares = min(len(joined) - len(creation.pieces), MOST_SPARES) if share == 1 else 0
    return Score(
        round(ACCURACY * share),
        round(SPEED * share * min(1, par(creation) / max(took, 1))),
        FOR_A_NAME * bool(build.name and made) + FOR_A_SPARE * max(spares, 0),
    )
