"""Draws pieces and builds as SVG, in the pieces' own units."""

import math
from dataclasses import dataclass

from boards.grid import Box
from games.zoob.rules.builds import Build, Piece
from games.zoob.rules.pieces import BALL, KINDS, SOCKET

INK = "#2a2146"
# Each colour, and a tint of it for the inside of a ring or a triangle.
COLOURS = {
    "green": ("#3fc45f", "#c4f0cd"),
    "red": ("#f5554a", "#ffb3a8"),
    "yellow": ("#ffcb1f", "#fff0b0"),
    "blue": ("#3d9bf5", "#c2e0ff"),
    "silver": ("#b4bccb", "#e6e9f0"),
}
OUTLINES = {
    "peg": "M-1 0H1",
    "bar": "M-2 0H2",
    "arch": "M-2 0A2.05 2.05 0 0 1 2 0",
    "ring": "M-1 0A1 1 0 0 1 1 0A1 1 0 0 1-1 0Z",
    "triangle": "M-1.25 0H1.25L0-2.17Z",
}
THICKNESS, EDGE = 0.32, 0.055
BALL_RADIUS, SOCKET_RADIUS = 0.22, 0.31
MARGIN = 0.6


@dataclass(frozen=True)
class PieceArt:
    """A piece's two SVG layers.

    All `balls` are drawn over every `body`, so a ball shows inside its socket.
    """

    body: str
    balls: str


def piece_art(name: str) -> PieceArt:
    kind = KINDS[name]
    colour, tint = COLOURS[kind.colour]
    outline = OUTLINES[name]
    body = (
        f'<path d="{outline}" fill="{tint if outline.endswith("Z") else "none"}" stroke="{INK}" '
        f'stroke-width="{THICKNESS + 2 * EDGE:g}"/>'
        f'<path d="{outline}" fill="none" stroke="{colour}" stroke-width="{THICKNESS}"/>'
    )
    balls = ""
    for port in kind.ports:
        at = f'<g transform="translate({port.x:g} {port.y:g}) rotate({port.facing:g})">'
        if port.sort == BALL:
            balls += at + _ball(colour) + "</g>"
        else:
            body += at + (_socket(colour) if port.sort == SOCKET else _notch()) + "</g>"
    return PieceArt(f'<g stroke-linejoin="round" stroke-linecap="butt">{body}</g>', balls)


def draw_build(build: Build) -> str:
    bodies = balls = ""
    for piece in build.pieces:
        art = piece_art(piece.kind)
        placed = (
            f'<g transform="translate({piece.x:g} {piece.y:g}) rotate({piece.angle:g}) '
            f'scale(1 {-1 if piece.flipped else 1})">'
        )
        bodies += placed + art.body + "</g>"
        balls += placed + art.balls + "</g>"
    return bodies + balls


def lone_piece(name: str, angle: float = 0) -> Build:
    return Build((Piece(name, angle=angle),))


def bounds_of(build: Build) -> Box:
    """Return the box round a build's ports, with a margin for the curves between them."""
    places = (piece.place_of(port) for piece in build.pieces for port in range(len(KINDS[piece.kind].ports)))
    xs, ys = zip(*places, strict=True)
    margin = MARGIN if len(build.pieces) == 1 else 1.5 * MARGIN
    return Box(min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin)


def draw_fitted(build: Build, frame: Box) -> str:
    """Draw the build as large as fits, in the middle of `frame`."""
    left, top, right, bottom = bounds_of(build)
    scale = min((frame.right - frame.left) / (right - left), (frame.bottom - frame.top) / (bottom - top))
    return (
        f'<g transform="translate({(frame.left + frame.right) / 2:g} {(frame.top + frame.bottom) / 2:g}) '
        f'scale({scale:g}) translate({-(left + right) / 2:g} {-(top + bottom) / 2:g})">'
        f"{draw_build(build)}</g>"
    )


def _ball(colour: str) -> str:
    return (
        f'<circle r="{BALL_RADIUS}" fill="{colour}" stroke="{INK}" stroke-width="{EDGE}"/>'
        '<circle cx="0.07" cy="-0.07" r="0.07" fill="#fff" opacity="0.8"/>'
    )


def _socket(colour: str) -> str:
    """Draw a socket as a claw that opens the way that it faces."""
    x, y = SOCKET_RADIUS * math.cos(math.radians(44)), SOCKET_RADIUS * math.sin(math.radians(44))
    claw = f'd="M{x:.3f} {y:.3f}A{SOCKET_RADIUS} {SOCKET_RADIUS} 0 1 1 {x:.3f} {-y:.3f}" fill="none"'
    return (
        f'<circle r="{SOCKET_RADIUS}" fill="#fff"/>'
        f'<path {claw} stroke="{INK}" stroke-width="0.27" stroke-linecap="round"/>'
        f'<path {claw} stroke="{colour}" stroke-width="0.17" stroke-linecap="round"/>'
    )


def _notch() -> str:
    return (
        '<rect x="-0.18" y="-0.18" width="0.36" height="0.36" rx="0.06" fill="#fff" '
        f'stroke="{INK}" stroke-width="{EDGE}"/>'
        f'<path d="M-0.07-0.07L0.07 0.07M-0.07 0.07L0.07-0.07" stroke="{INK}" stroke-width="0.05"/>'
    )
