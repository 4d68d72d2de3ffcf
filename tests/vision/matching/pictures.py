"""Seeded boards and cards whose true places are known."""

import math

import cv2
import numpy as np


def busy_board(seed, width=640, height=480):
    """Overlapping outlined shapes of many colours."""
    random = np.random.default_rng(seed)
    board = np.full((height, width, 3), 200, np.uint8)
    for _ in range(width * height // 200):
        centre, colour = random.integers(0, (width, height)), random.integers(0, 256, 3).tolist()
        shape = (centre + random.integers(-18, 19, (random.integers(3, 6), 2))).astype(np.int32)
        cv2.fillPoly(board, [shape], colour, cv2.LINE_AA)
        cv2.polylines(board, [shape], True, (20, 20, 20), 1, cv2.LINE_AA)
    return cv2.GaussianBlur(board, (0, 0), 0.6)


def placing(card_side, x, y, angle, scale):
    """The matrix that lays a square card on the board, turned anticlockwise by `angle`."""
    middle = (card_side - 1) / 2
    matrix = cv2.getRotationMatrix2D((middle, middle), angle, scale)
    matrix[:, 2] += (x - middle, y - middle)
    return matrix


def cut(board, x, y, side, angle=0.0, scale=1.0):
    """A card that covers `side` board pixels round (x, y)."""
    pixels = round(side / scale)
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(board, placing(pixels, x, y, angle, scale), (pixels, pixels), flags=flags)


def degrade(card, seed=0):
    random = np.random.default_rng(seed)
    worn = cv2.GaussianBlur(card, (0, 0), 0.9) * random.uniform(0.85, 1.15, 3) + random.normal(
        0, 6, card.shape
    )
    _, jpeg = cv2.imencode(".jpg", worn.clip(0, 255).astype(np.uint8), [cv2.IMWRITE_JPEG_QUALITY, 60])
    return cv2.imdecode(jpeg, cv2.IMREAD_COLOR)


def figure(colour=(170, 120, 60), hat=(200, 30, 40)):
    """A 160 px RGBA cut-out in flat colours with a black outline: a long-necked animal in a hat."""
    card = np.zeros((160, 160, 4), np.uint8)
    body = [(8, 120), (50, 84), (96, 84), (104, 44), (146, 44), (146, 62), (124, 66), (122, 150), (104, 150)]
    body += [(100, 126), (72, 126), (68, 150), (50, 150), (46, 122)]
    for points, fill in ((body, colour), ([(98, 44), (116, 6), (144, 44)], hat)):
        if fill:
            cv2.fillPoly(card, [np.int32(points)], (*fill, 255))
            cv2.polylines(card, [np.int32(points)], True, (0, 0, 0, 255), 5)
    return card


def paste(board, cut_out, x, y, angle=0.0, scale=1.0):
    layer = cv2.GaussianBlur(cut_out.astype(np.float32), (0, 0), 0.4 / scale)
    layer = cv2.warpAffine(layer, placing(len(cut_out), x, y, angle, scale), board.shape[1::-1])
    return (board * (1 - layer[..., 3:] / 255) + layer[..., :3]).clip(0, 255).astype(np.uint8)


def on_plain(cut_out, colour, margin=30):
    paper = np.full((len(cut_out) + 2 * margin,) * 2 + (3,), colour, np.uint8)
    middle = (len(paper) - 1) / 2
    return paste(paper, cut_out * (cut_out[..., 3:] > 0), middle, middle)


def distance(match, x, y):
    return math.inf if match is None else math.hypot(match.x - x, match.y - y)


def turn_between(first, second):
    return abs((first - second + 180) % 360 - 180)
