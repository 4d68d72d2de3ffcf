"""Runs any game: validates and logs actions, and provides deadlines, pause, undo and replay."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Self

from common.fields import Fields, Json, copy_object, quote
from rules import errors
from rules.action import TICK, Action, ActionSpec, Events, Sender, event
from rules.bots import Bot, Strength
from rules.game import Game, Outcome, State
from rules.record import MAX_ACTIONS, MAX_OPTION_VALUES, Record

UNDO_DEPTH = 20
RECENT_PLAYS = 100
BOT_COOLDOWN = 10_000  # ms before a bot may answer again, once its verdict has been undone
CORE_ACTIONS = {
    "pause": ActionSpec(Sender.HOST, ("holding",)),
    "resume": ActionSpec(Sender.HOST),
    "undo": ActionSpec(Sender.HOST, ("keep", "now")),
    "redo": ActionSpec(Sender.HOST),
    TICK: ActionSpec(Sender.CLOCK),
}


@dataclass(frozen=True)
class Checkpoint(Generic[State]):
    """A game action that was applied, with its index in the log and the state before it."""

    step: int
    before: State
    action: Action


@dataclass(frozen=True)
class Session(Generic[State]):
    """A game's state with its log. Frozen: `apply` and `tick` return the next session.

    Callers speak room time, which never goes back. The game sees game time, which stands still in a
    pause and goes back on an undo; so no game needs code for either.
    """

    game: Game[State] = field(repr=False)
    options: Mapping[str, Any] = field(repr=False)
    seed: int
    state: State
    log: tuple[Action, ...] = ()
    at: int = 0  # room time of the last action
    now: int = 0  # game time of the last action
    paused: bool = False
    undo_points: tuple[Checkpoint[State], ...] = field(default=(), repr=False)  # recent verdicts in effect
    recent: tuple[Checkpoint[State], ...] = field(default=(), repr=False)  # recent actions in effect
    undone_steps: tuple[range, ...] = field(default=(), repr=False)  # the log's indexes, for each undo
    undone: "Self | None" = field(default=None, repr=False)  # what a redo returns to, until play resumes
    undone_verdict: Checkpoint[State] | None = field(default=None, repr=False)  # the latest one

    @classmethod
    def start(cls, game: Game[State], options: object, seed: int) -> Self:
        copied = copy_object(options, "options", errors.BadOptions, MAX_OPTION_VALUES)
        Fields(copied, game.title, errors.BadOptions, copied).integer(
            "players", game.min_players, game.max_players
        )
        Fields({"seed": seed}, game.title, errors.BadOptions, ["seed"]).integer("seed")
        return cls(game, copied, seed, game.setup(copied, seed))

    @classmethod
    def replay(cls, game: Game[State], record: Record) -> Self:
        if record.version != game.version:
            raise errors.BadRecord(
                f"the record follows version {record.version} of the {game.title} rules; "
                f"this release has version {game.version}"
            )
        try:
            session = cls.start(game, record.options, record.seed)
            for action in record.actions:
                session, _ = session.apply(action)
        except errors.RulesError as error:
            raise errors.BadRecord(f"the record breaks the rules: {error}") from error
        return session

    @property
    def players(self) -> int:
        return int(self.options["players"])

    @property
    def outcome(self) -> Outcome | None:
        return self.game.outcome(self.state)

    @property
    def running(self) -> bool:
        return not self.paused and not self.outcome and len(self.log) < MAX_ACTIONS

    @property
    def holding(self) -> Any:
        """Return the answer that the pause is holding, such as one whose player is not yet known, or None."""
        return self.log[-1].data.get("holding") if self.paused else None

    def is_in_effect(self, step: int) -> bool:
        """Return whether the log's action at this index is a game action that has not been undone."""
        kind = self.log[step].kind
        return (kind == TICK or kind not in CORE_ACTIONS) and all(
            step not in gone for gone in self.undone_steps
        )

    def replay_from(self, first: int) -> Iterator[tuple[Self, Self, Events]]:
        """Yield (session before, session after, events) for each action in effect, from this index on."""
        before = self.start(self.game, self.options, self.seed)
        for step, action in enumerate(self.log):
            after, events = before.apply(action)
            if step >= first and self.is_in_effect(step):
                yield before, after, events
            before = after

    @property
    def record(self) -> Record:
        return Record(self.game.name, self.game.version, self.options, self.seed, self.log)

    def action_spec(self, kind: str) -> ActionSpec:
        spec = (CORE_ACTIONS.get(kind) or self.game.actions.get(kind)) if isinstance(kind, str) else None
        if spec is None:
            raise errors.BadAction(f"{self.game.title} has no action {quote(kind)}.")
        return spec

    def view(self, seat: int | None, at: int | None = None) -> Json:
        """Return what a seat may see, or what a spectator may for None. `at` sets `now`, for countdowns."""
        self._check_seat(seat)
        outcome = self.outcome
        verdict = self.undo_points[-1].action if self.undo_points else None
        return {
            "game": self.game.name,
            "seat": seat,
            "players": self.players,
            "now": self._game_time(max(at or 0, self.at)),
            "paused": self.paused,
            "can_undo": verdict is not None,
            "last_verdict": verdict and {"kind": verdict.kind, "seat": verdict.seat, "at": verdict.at},
            "race": self.game.race(self.state),
            "outcome": outcome.to_json() if outcome else None,
            "table": self.game.view(self.state, seat),
        }

    def next_deadline(self) -> int | None:
        deadline = self.game.next_deadline(self.state) if self.running else None
        return None if deadline is None else self._room_time(deadline)

    def next_bot_action(self, bots: Mapping[int, Strength]) -> Action | None:
        """Return the earliest action that these bots plan before the next deadline, or None."""
        if not self.running:
            return None
        plans = []
        for seat, strength in sorted(bots.items()):
            self._check_seat(seat)
            if plan := self.game.bot(self.state, Bot(seat, strength, self.seed)):
                plans.append(replace(plan, at=max(plan.at, self._cooldown_end(seat))))
        if not plans:
            return None
        first = min(plans, key=lambda plan: plan.at)
        at, deadline = self._room_time(first.at), self.next_deadline()
        return replace(first, at=at) if deadline is None or at < deadline else None

    def tick(self, at: int) -> tuple[Self, Events]:
        """Apply every deadline up to `at`. Each is logged at its own time, however late the caller is."""
        session = self
        events: Events = ()
        while (deadline := session.next_deadline()) is not None and deadline <= at:
            session, more = session.apply(Action(TICK, deadline))
            events += more
        return session, events

    def apply(self, action: Action, by: Sender = Sender.ANYONE) -> tuple[Self, Events]:
        """Return the session after the action, and its events. Raises `IllegalAction`."""
        action = self._validated(action, by)
        if action.kind == TICK:
            if action.at != self.next_deadline():
                raise errors.NotNow("No clock runs out at that moment.")
            return self._with_logged(action)._play(action)
        session, expired = self.tick(action.at)
        if len(session.log) >= MAX_ACTIONS:
            raise errors.GameOver(f"This game has reached its limit of {MAX_ACTIONS:,} actions.")
        session, events = session._with_logged(action)._act(action)
        return session, expired + events

    def _cooldown_end(self, seat: int) -> int:
        """Return when a bot may act again after its verdict was undone, or 0.

        Bots are deterministic, so it would otherwise repeat the same answer at once.
        """
        undone, race = self.undone_verdict, self.game.race
        if undone is None or undone.action.seat != seat or race(undone.before) != race(self.state):
            return 0
        return undone.action.at + BOT_COOLDOWN

    def _validated(self, action: Action, by: Sender) -> Action:
        """Check an action, and return a copy of it as it will be stored."""
        action = Action.from_json(action.to_json())
        spec = self.action_spec(action.kind)
        Fields(action.data, action.kind, errors.BadAction, spec.fields)
        self._check_seat(action.seat)
        senders = spec.senders & by
        if not senders:
            raise errors.NotAllowed(f"You may not send {quote(action.kind)}.")
        if not senders & (Sender.PLAYER | Sender.REFEREE):
            action = replace(action, seat=None)
        elif action.seat is None and Sender.HOST not in senders:
            raise errors.BadAction(f"{quote(action.kind)} needs a seat.")
        if action.at < self.at:
            raise errors.TooLate("The game has moved on since then.")
        return action

    def _act(self, action: Action) -> tuple[Self, Events]:
        if action.kind == "undo":
            return self._undo_to(action.read()) if action.data else self._undo()
        if action.kind == "redo":
            return self._redo()
        if self.outcome:
            raise errors.GameOver("The game is over.")
        if action.kind == "resume":
            if not self.paused:
                raise errors.NotNow("The game is not paused.")
            return replace(self, paused=False, undone=None), (event("resumed", self.now),)
        if self.holding:
            raise errors.Held("Another answer came first, and is being judged.")
        if self.paused:
            raise errors.Paused("The game is paused.")
        if action.kind == "pause":
            return replace(self, paused=True), (event("paused", self.now),)
        return self._play(action)

    def _play(self, action: Action) -> tuple[Self, Events]:
        spec = self.action_spec(action.kind)
        if spec.per_race and action.race not in (None, self.game.race(self.state)):
            raise errors.TooLate("The cards have changed since then.")
        action = replace(action, at=self.now)
        state, events = self.game.apply(self.state, action)
        if outcome := self.game.outcome(state):
            events += (event("game_over", self.now, **outcome.to_json()),)
        checkpoint, points = Checkpoint(len(self.log) - 1, self.state, action), self.undo_points
        if spec.verdict:
            points = (*points, checkpoint)[-UNDO_DEPTH:]
        recent = (*self.recent, checkpoint)[-RECENT_PLAYS:]
        return replace(self, state=state, undo_points=points, recent=recent), events

    def _undo(self) -> tuple[Self, Events]:
        if not self.undo_points:
            raise errors.NotNow("There is no verdict to undo.")
        verdict = self.undo_points[-1]
        session, events = self._rewind(verdict.step, verdict.before, verdict.action.at)
        return replace(session, undone_verdict=verdict), events

    def _redo(self) -> tuple[Self, Events]:
        """Reverse the last undo. The game stays paused, unless it is over again."""
        if self.undone is None:
            raise errors.NotNow("There is nothing to redo.")
        session = replace(self.undone, log=self.log, at=self.at, paused=not self.undone.outcome)
        return session, (event("redone", session.now),)

    def _undo_to(self, moment: Fields) -> tuple[Self, Events]:
        """Undo every action after the step `keep`, and set the game time to `now`."""
        keep, now = moment.integer("keep"), moment.integer("now")
        kept = next((checkpoint for checkpoint in self.recent if checkpoint.step == keep), None)
        if kept is None:
            raise errors.TooLate("The game cannot go back that far.")
        state = next((checkpoint.before for checkpoint in self.recent if checkpoint.step > keep), self.state)
        deadline = self.game.next_deadline(state)
        if now < kept.action.at or (deadline is not None and now >= deadline):
            raise errors.NotNow("The game did not stand so at that time.")
        return self._rewind(keep + 1, state, now)

    def _rewind(self, step: int, state: State, now: int) -> tuple[Self, Events]:
        """Return to an earlier state, and pause so that nobody loses time to the surprise."""
        undone = replace(
            self,
            state=state,
            now=now,
            paused=True,
            undo_points=tuple(checkpoint for checkpoint in self.undo_points if checkpoint.step < step),
            recent=tuple(checkpoint for checkpoint in self.recent if checkpoint.step < step),
            undone_steps=(*self.undone_steps, range(step, len(self.log))),
            undone=self,
        )
        return undone, (event("undone", now),)

    def _with_logged(self, action: Action) -> Self:
        return replace(self, log=(*self.log, action), at=action.at, now=self._game_time(action.at))

    def _game_time(self, at: int) -> int:
        return self.now if self.paused else self.now + at - self.at

    def _room_time(self, game_time: int) -> int:
        return self.at + max(game_time - self.now, 0)

    def _check_seat(self, seat: int | None) -> None:
        if seat is not None and not 0 <= seat < self.players:
            raise errors.BadAction(f"There is no seat {quote(seat)}.")
