"""`python -m tests.kernels` compiles the kernels once, so that parallel test workers find them cached."""

import zoomin
from tests.vision.matching.pictures import busy_board, cut, figure

if __name__ == "__main__":
    board = busy_board(1)
    index = zoomin.Index(board)
    index.find_all(cut(board, 200, 200, 80))
    index.find(figure())
    index.find(board[:20, :20, ::-1])
