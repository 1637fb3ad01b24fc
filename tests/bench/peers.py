"""What ruleloom is measured against. Each checks every move, and gives the number of moves.

usage: peers.py open_spiel|python_chess FILE     Each imports only its own library, as its process is timed whole.
"""

import io
import random
import re
import sys
from pathlib import Path

_TAG = re.compile(r'\[Result "(\d+)-(\d+)"\]')
_MOVE = re.compile(r"\b[A-Ha-h][1-8]\b")
_ACTIONS = {f"{'ABCDEFGH'[at % 8]}{at // 8 + 1}": at for at in range(64)}
_ACTIONS |= {name.lower(): action for name, action in _ACTIONS.items()}
_PASS = 64


def open_spiel(path):
    """Replay a Reversi archive, testing each move against the legal ones and each result against the discs."""
    import pyspiel

    game = pyspiel.load_game("othello")
    moves = 0
    for text in path.read_text(encoding="utf-8").split("[Event ")[1:]:
        state = game.new_initial_state()
        for move in _MOVE.findall(text, text.rindex("]")):
            legal = state.legal_actions()
            if legal == [_PASS]:
                state.apply_action(_PASS)
                legal = state.legal_actions()
            action = _ACTIONS[move]
            assert action in legal
            state.apply_action(action)
            moves += 1
        board = str(state).partition("\n")[2]
        black, white = board.count("x"), board.count("o")
        empty = 64 - black - white
        share = empty if black > white else 0 if black < white else empty // 2
        assert state.is_terminal()
        assert (black + share, white + empty - share) == tuple(map(int, _TAG.search(text).groups()))
    return moves


def chess_archive(games):
    """Seeded random games, of about the length of real ones."""
    import chess.pgn

    chance = random.Random(1)
    texts = []
    for _ in range(games):
        board = chess.Board()
        while len(board.move_stack) < 80 and not board.is_game_over():
            board.push(chance.choice(list(board.legal_moves)))
        texts.append(str(chess.pgn.Game.from_board(board)))
    return "\n\n".join(texts)


def python_chess(path):
    import chess.pgn

    stream = io.StringIO(path.read_text(encoding="utf-8"))
    moves = 0
    while game := chess.pgn.read_game(stream):
        assert not game.errors
        moves += sum(1 for _ in game.mainline_moves())
    return moves


if __name__ == "__main__":
    print({"open_spiel": open_spiel, "python_chess": python_chess}[sys.argv[1]](Path(sys.argv[2])))
