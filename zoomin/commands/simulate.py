"""`zoomin simulate`: bots play any of the games, many times over."""

import argparse
import json
from statistics import fmean

from tqdm import tqdm

from common.errors import InputError
from common.fields import MAX_INTEGER
from games import GAMES, game_named, start
from rules import SECOND, BadOptions, Chance, Json, Strength, quote
from rules.simulation import play_out
from zoomin.commands.arguments import whole_number

MAX_GAMES = 1_000_000
USUAL_PLAYERS = 3


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="one of: " + ", ".join(GAMES))
    parser.add_argument(
        "--games",
        type=whole_number(1, MAX_GAMES),
        default=100,
        metavar="N",
        help="how many games to play (default 100)",
    )
    parser.add_argument(
        "--players", type=whole_number(0), metavar="P", help=f"bots at the table (default {USUAL_PLAYERS})"
    )
    parser.add_argument(
        "--seed",
        type=whole_number(0, MAX_INTEGER),
        default=0,
        metavar="S",
        help="the same seed gives the same games",
    )
    parser.add_argument(
        "--strength",
        default=Strength.MEDIUM.value,
        help="easy, medium (default) or hard, which the app calls gentle, keen and fierce; "
        "or one for each seat, as in easy,hard",
    )
    parser.add_argument("--options", default="{}", metavar="JSON", help='as in \'{"mode": "speed-race"}\'')
    parser.add_argument("--json", action="store_true", help="print one JSON document")
    parser.epilog = "example:\n  zoomin simulate zoob --games 200 --players 4"


def run(args: argparse.Namespace) -> int:
    try:
        game = game_named(args.game)
        usual = min(max(USUAL_PLAYERS, game.min_players), game.max_players)
        players = usual if args.players is None else args.players
        if not game.min_players <= players <= game.max_players:
            raise InputError(
                f"--players must be from {game.min_players} to {game.max_players} for {game.title}"
            )
        report = _simulate(
            game.name,
            game.sample_options(players) | _read_options(args.options),
            _read_strengths(args.strength, players),
            args.games,
            args.seed,
        )
    except BadOptions as error:
        raise InputError(str(error)) from error
    print(json.dumps(report) if args.json else _describe(game.title, report))
    return 0


def _simulate(name: str, options: Json, strengths: list[Strength], games: int, seed: int) -> Json:
    wins, finished, actions, minutes = [0] * len(strengths), 0, [], []
    chance = Chance(seed)
    by_card: dict[str, dict[str, int]] = {}
    for _ in tqdm(range(games), unit="game", delay=1, leave=False, disable=None):
        game_seed, chance = chance.below(MAX_INTEGER)
        session = play_out(start(name, options, game_seed), strengths)
        actions.append(len(session.log))
        minutes.append(session.now / SECOND / 60)
        if outcome := session.outcome:
            finished += 1
            for seat in outcome.winners:
                wins[seat] += 1
            for seat, card in enumerate(session.game.dealt(session.state) if session.game.dealt else ()):
                tally = by_card.setdefault(card, {"dealt": 0, "won": 0})
                tally["dealt"] += 1
                tally["won"] += seat in outcome.winners
    return {
        "game": name,
        "seed": seed,
        "strengths": strengths,
        "games": games,
        "finished": finished,
        "wins_by_seat": wins,
        "mean_actions": round(fmean(actions), 2),
        "mean_minutes": round(fmean(minutes), 2),
    } | ({"wins_by_card": dict(sorted(by_card.items()))} if by_card else {})


def _describe(title: str, report: Json) -> str:
    lines = [
        f"{title}: {report['finished']} of {report['games']} games finished, in a mean of "
        f"{report['mean_actions']:.1f} actions and {report['mean_minutes']:.1f} minutes of play."
    ]
    for seat, (strength, wins) in enumerate(zip(report["strengths"], report["wins_by_seat"], strict=True)):
        lines.append(f"  seat {seat} ({strength}): won {wins} ({wins / report['games']:.1%})")
    if by_card := report.get("wins_by_card"):
        rates = sorted((tally["won"] / tally["dealt"], card) for card, tally in by_card.items())
        (low, worst), (high, best) = rates[0], rates[-1]
        lines.append(
            f"Cards won from {low:.1%} ({worst}) to {high:.1%} ({best}) of the games they were dealt in."
        )
    if sum(report["wins_by_seat"]) > report["finished"]:
        lines.append("A shared win counts for every winner.")
    return "\n".join(lines)


def _read_strengths(text: str, players: int) -> list[Strength]:
    try:
        strengths = [Strength(word.strip().lower()) for word in text.split(",")]
    except ValueError:
        raise InputError(f"--strength takes {', '.join(Strength)}, not {quote(text)}") from None
    if len(strengths) not in (1, players):
        raise InputError(f"--strength names {len(strengths)} bots, but there are {players} players")
    return strengths if len(strengths) == players else strengths * players


def _read_options(text: str) -> Json:
    try:
        options = json.loads(text)
    except (ValueError, RecursionError):
        options = None
    if not isinstance(options, dict):
        raise InputError(f"--options must be a JSON object, not {quote(text)}")
    if "players" in options:
        raise InputError("give the number of players with --players, not in --options")
    return options
