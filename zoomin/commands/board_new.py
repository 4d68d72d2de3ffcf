"""`zoomin board new`: generate a board with its cards."""

import argparse

from boards.generator import DEFAULT_DENSITY, DEFAULT_THEME, DENSITIES, THEMES, generate_pack
from boards.library import fresh_seed
from zoomin.commands.arguments import whole_number
from zoomin.commands.outputs import PackOutput
from zoomin.commands.pack_output import add_output_options, progress_bar, save_and_report


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pack", metavar="PACK", help="the folder to make, or a file that ends in .zip")
    parser.add_argument(
        "--seed", type=whole_number(0), metavar="N", help="the same seed gives the same board (default: any)"
    )
    parser.add_argument(
        "--theme", default=DEFAULT_THEME, metavar="T", help="see below (default: %(default)s)"
    )
    parser.add_argument(
        "--density", default=DEFAULT_DENSITY, metavar="D", help="see below (default: %(default)s)"
    )
    add_output_options(parser)
    themes = (f"  {name:13}{theme.summary}" for name, theme in THEMES.items())
    densities = (f"  {name:13}{density.summary}" for name, density in DENSITIES.items())
    parser.epilog = "\n".join(
        [
            "example:",
            "  zoomin board new my-pack --theme winter --seed 7",
            "",
            "themes:",
            *themes,
            "",
            "densities:",
            *densities,
        ]
    )


def run(args: argparse.Namespace) -> int:
    output = PackOutput(args.pack, [], force=args.force)
    with progress_bar() as progress:
        pack = generate_pack(
            fresh_seed() if args.seed is None else args.seed, args.theme, args.density, progress
        )
    return save_and_report(pack, output, args.json)
