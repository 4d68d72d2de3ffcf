"""What a release offered keeps working. Lines are added to released_surface.txt, and never taken out."""

import argparse
import dataclasses
import importlib
import inspect
import json
from pathlib import Path

import cv2

import zoomin
from tests.vision.camera import table
from tests.webapp.fixtures import SMALL_PACK
from zoomin import cli, referee
from zoomin import pack as packs

RELEASED = Path(__file__).with_name("released_surface.txt")


def python_api():
    yield f"zoomin.__version__ is a {type(zoomin.__version__).__name__}"
    yield from (f"zoomin.{name}" for name in zoomin.__all__)
    yield f"zoomin.InputError is a {zoomin.InputError.__base__.__name__}"
    yield from (f"Match.{field.name}" for field in dataclasses.fields(zoomin.Match))
    for kind in (zoomin.Pack, packs.Card, referee.Look, referee.Answer):
        yield from (
            f"{kind.__name__}.{name}" for name in [*kind.__annotations__, *vars(kind)] if name[0] != "_"
        )
    for kind in (zoomin.Index, zoomin.Referee):
        yield from methods_of(kind)


def methods_of(kind):
    for name, method in inspect.getmembers(kind, inspect.isfunction):
        if name == "__init__" or not name.startswith("_"):
            for place, argument in enumerate(inspect.signature(method).parameters.values()):
                where = "by name" if argument.kind is argument.KEYWORD_ONLY else f"at {place}"
                default = "" if argument.default is argument.empty else f"={argument.default!r}"
                yield f"{kind.__name__}.{name}({argument.name}{default}) {where}"


def arguments_of(parser, command):
    positionals = [action for action in parser._actions if not action.option_strings]
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, subparser in action.choices.items():
                yield from arguments_of(subparser, f"{command} {name}")
            continue
        takes = 1 if action.nargs is None else action.nargs
        for name in action.option_strings or [f"argument {positionals.index(action) + 1}"]:
            yield f"{command} {name} takes {takes}{', required' * (action.required and takes != '*')}"
            yield from (f"{command} {name} may be {choice}" for choice in action.choices or ())


def command_line():
    for name in cli.COMMANDS:
        parser = argparse.ArgumentParser(add_help=False)
        importlib.import_module(f"zoomin.commands.{name}").configure(parser)
        yield from (
            line for line in arguments_of(parser, name) if " -h " not in line and "--help" not in line
        )


def keys_of(value, path):
    if isinstance(value, list) and value:
        yield from keys_of(value[0], f"{path}[]")
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}"
            if isinstance(inner, list):
                yield from keys_of(inner, f"{path}.{key}")


def json_keys(folder, capsys):
    pack, frame = table.pack(), table.pointing_at(*table.centre_of(3))[..., ::-1]
    cv2.imwrite(str(folder / "frame.jpg"), frame)
    video = cv2.VideoWriter(str(folder / "game.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 5, (1280, 720))
    for _ in range(3):
        video.write(frame)
    video.release()
    calls = {
        "find": [SMALL_PACK / pack.board.path, SMALL_PACK / pack.cards[0].picture.path],
        "board show": [SMALL_PACK],
        "check": [SMALL_PACK, folder / "frame.jpg"],
        "watch": [SMALL_PACK, "--source", folder / "game.avi"],
        "simulate": ["zoom-in", "--games", 1],
        "doctor": ["--no-camera", "--port", 0],
    }
    for command, words in calls.items():
        cli.main([*command.split(), *map(str, words), "--json"])
        yield from keys_of(json.loads(capsys.readouterr().out), f"{command} --json gives ")


def test_all_that_was_released_is_still_offered(tmp_path, capsys):
    offered = [*python_api(), *command_line(), *json_keys(tmp_path, capsys)]
    (tmp_path / RELEASED.name).write_text("\n".join(offered) + "\n", encoding="utf-8")
    released = RELEASED.read_text(encoding="utf-8").splitlines()
    assert [line for line in released if line not in offered] == [], "programs rely on these"
    assert [line for line in offered if line not in released] == [], f"add these to {RELEASED.name}"
