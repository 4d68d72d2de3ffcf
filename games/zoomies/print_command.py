"""The flags of `zoomin print zoomies`."""

import argparse
from pathlib import Path

from boards.printing import Document
from boards.progress import Progress
from games.zoomies.art.pet import DEFAULT_NAME, Pet, pet_name, pet_photo
from vision.loading import load_picture


def configure(group: argparse._ArgumentGroup) -> None:
    group.add_argument(
        "--pet-name",
        default=DEFAULT_NAME,
        metavar="NAME",
        help=f"on the YOUR PET card (default: {DEFAULT_NAME})",
    )
    group.add_argument("--pet-photo", type=Path, metavar="FILE", help="its middle goes on the YOUR PET card")


def build(args: argparse.Namespace, progress: Progress) -> Document:
    from games.zoomies.art.printing import print_deck  # Importing it draws the props.

    name = pet_name(args.pet_name)
    photo = pet_photo(load_picture(args.pet_photo)) if args.pet_photo else None
    return print_deck(Pet(name, photo), args.paper, progress)
