import math
import numpy as np
from vision.matching.board import Board
from vision.matching.compute import on_all_cores
from vision.matching.scope import Scope
from vision.matching.search import Search, to_match
from vision.matching.subject import read_card


class Matcher:
    def __init__(self, board):
        self._board = Board(np.ascontiguousarray(board[..., :3]))

    def _finds(self, card, scope, every=False):
        searches = [Search(self._board, s, scope) for s in read_card(card)]
        finds = []
        for stage, batches in enumerate(
            __import__("itertools").zip_longest(*(s.proposals(4 if every else 1) for s in searches))
        ):
            for search, poses in zip(searches, batches):
                if poses is not None:
                    finds += search.narrow(poses, 40 if every else 4, 0.25 if every else 0.08)
            self.stage = stage
            if any(f.is_sure for f in finds):
                break
        return sorted(finds, key=lambda f: -f.merit)

    def find(self, card, *, angles=None, scales=None, region=None):
        return next(
            (to_match(f) for f in self._finds(card, Scope(angles, scales, region)) if f.is_match), None
        )

    def find_all(self, card, *, angles=None, scales=None, region=None):
        out = []
        for f in self._finds(card, Scope(angles, scales, region), True):
            m = to_match(f)
            if f.is_match and all(
                math.hypot(m.x - o.x, m.y - o.y) > 0.3 * m.scale * min(card.shape[:2]) for o in out
            ):
                out.append(m)
        return out

    def find_each(self, cards, *, progress=None, **scope):
        def one(card):
            m = self.find(card, **scope)
            if progress:
                progress()
            return m

        return on_all_cores(one, cards)
