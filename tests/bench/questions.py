"""Time the three questions about faulty games with many hidden pieces, against printing one Drake aid.

usage: questions.py [GAMES]     So many faulty games at each size of table.
"""

import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import ruleloom

SPEC = Path(__file__).with_name("fireworks")
COMMAND = [sys.executable, "-m", "ruleloom"]


def faulty_logs(games):
    """Simulated games, each with one event of its second half left out, or with a card's colour miswritten."""
    chance = random.Random(1)
    for players in (2, 3, 5):
        for number, log in enumerate(ruleloom.simulate(SPEC, players, games=games)):
            lines = log.split("\n")
            at = chance.choice([at for at in range(len(lines) // 2, len(lines)) if " red " in lines[at]])
            lines[at] = "" if number % 2 else lines[at].replace(" red ", " blue ")
            yield "\n".join(lines)


def seconds(task):
    """The processor time of the quicker of two runs."""

    def used():
        return sum(os.times()[:4])

    times = []
    for _ in range(2):
        start = used()
        task()
        times.append(used() - start)
    return min(times)


def main(games=4):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        aid = [*COMMAND, "print", "francis-drake", "--doc", "aid", "--layout", "single", "--force", "--out"]
        printing = seconds(lambda: subprocess.run([*aid, folder / "aid.pdf"], capture_output=True, check=True))
        slowest = 0
        for log in faulty_logs(games):
            (folder / "faulty.log").write_text(log, encoding="utf-8")
            check = [*COMMAND, "check", folder / "faulty.log"]
            slowest = max(slowest, seconds(lambda check=check: subprocess.run(check, capture_output=True)))
    print(f"Slowest faulty card game with its questions / one aid: {slowest / printing:.2f}x", end="")
    print(f" ({slowest:.2f} s and {printing:.2f} s)")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
