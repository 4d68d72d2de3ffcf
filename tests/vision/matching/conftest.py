import pytest

from tests.vision.matching.pictures import busy_board
from vision.matching import Matcher


@pytest.fixture(scope="session")
def board():
    return busy_board(1)


@pytest.fixture(scope="session")
def matcher(board):
    return Matcher(board)
