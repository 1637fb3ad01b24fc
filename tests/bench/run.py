"""Measure ruleloom beside its peers, and print the ratios."""

import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
import time
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count
from pathlib import Path

import go
import hearts
import peers
import questions

import ruleloom
from ruleloom import resources
from ruleloom.cache import digest
from ruleloom.logs import Event
from ruleloom.printing import Request, printed_texts
from ruleloom.web import create_app

COMMAND = [str(Path(sys.executable).with_name("ruleloom"))]
KEPT = Path(__file__).parents[2] / "output" / "bench"
TABLES = {
    "Drake": ("francis-drake", 4, {}),
    "basic ducks": ("duck-duck-go", 3, {"board": "pond"}),
    "advanced ducks": ("duck-duck-go", 3, {"board": "tub", "variant": "advanced"}),
}


def row(work, figure, detail=""):
    print(f"{work:<58}{figure:>9}   {detail}", flush=True)


def side_by_side(*tasks, rounds=5):
    """Each task's best time and its result. They take turns, so that a busy moment hits them alike."""
    best = [(float("inf"), None)] * len(tasks)
    for _ in range(rounds):
        for at, task in enumerate(tasks):
            start = time.perf_counter()
            result = task()
            best[at] = min(best[at][0], time.perf_counter() - start), result
    return best


def referee(path, game=None):
    """From text to verdicts and scores, with nothing read before. Gives the number of written events."""
    events = 0
    for review in ruleloom.check_logs([path], game):
        report = review.report
        assert report.verdict == "legal" and report.scores
        entries = report.judgement.body.entries
        # Only the result follows the moves of an archive, so they need not be counted one by one.
        events += len(entries) - 1 if report.record.pgn else list(map(type, entries)).count(Event)
    return events


def process(*arguments, env=None):
    """A fingerprint of what it printed."""
    with tempfile.TemporaryFile() as output:
        subprocess.run([str(argument) for argument in arguments], stdout=output, env=env, check=True)
        output.seek(0)
        return hash(output.read())


def peak_memory(*arguments):
    """Started from a small process, as a child counts the memory that it was forked with."""
    script = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    return int(subprocess.check_output([sys.executable, "-c", script, *map(str, arguments)]))


def simulated(name, game, players, **table):
    """Playing the games takes far longer than checking them, so they are kept until the rules change."""
    logic = digest(rule["fingerprint"] for rule in ruleloom.load_game(game).rules["rules"])
    path = KEPT / f"{name}.{logic[:12]}.log"
    if not path.exists():
        KEPT.mkdir(parents=True, exist_ok=True)
        write(path, "\n".join(ruleloom.simulate(game, players, games=200, box="practice", **table)))
    return path


def simulated_archive(folder):
    games = []
    for log in ruleloom.simulate("reversi", games=300):
        moves = [line.split()[-1] for line in log.split("\n") if " place " in line]
        black, white = (item.split()[-1] for item in log.split("Result: ")[1].split("\n")[0].split(","))
        lines = [f"{at // 2 + 1}. {' '.join(moves[at : at + 2])}" for at in range(0, len(moves), 2)]
        games.append(f'[Event "simulated"]\n[Result "{black}-{white}"]\n' + "\n".join(lines) + "\n\n")
    return write(folder / "reversi.pgn", "".join(games) * 10)


def write(path, text):
    path.write_text(text, encoding="utf-8")
    return path


def against_peer(work, log, game, peer, peers_log):
    """Events a second against the peer's moves: as whole processes that write JSON, and then already loaded."""
    check = [*COMMAND, "check", log, "--format", "json", *(["--game", game] if game else [])]
    (ours, alone), (usual, shared), (theirs, _), (loaded, events), (their_loaded, moves) = side_by_side(
        lambda: process(*check, "--jobs", 1),
        lambda: process(*check),
        lambda: process(sys.executable, peers.__file__, peer.__name__, peers_log),
        lambda: referee(log, game),
        lambda: peer(peers_log),
    )
    assert alone == shared and (moves == events or peers_log != log)
    details = [
        f"on one core: {rates(events / ours, moves / theirs)}",
        f"as typed, on any cores, {events / usual / (moves / theirs):.2f}x",
        f"once loaded, {events / loaded / (moves / their_loaded):.2f}x",
    ]
    row(work, f"{events / ours / (moves / theirs):.2f}x", "; ".join(details))


def archives(archive, folder):
    against_peer("Reversi archive / OpenSpiel", archive, "reversi", peers.open_spiel, archive)
    chess = write(folder / "chess.pgn", peers.chess_archive(400))
    for name, (game, players, table) in TABLES.items():
        for terse in (False, True):
            path = simulated(f"{name}{', terse' * terse}", game, players, terse=terse, **table)
            work = f"{name}, {'forced steps left out' if terse else 'all written'} / chess"
            against_peer(work, path, None, peers.python_chess, chess)


def rates(ours, theirs):
    return f"{ours:,.0f} and {theirs:,.0f} a second"


def commands(_archive, folder):
    log = resources.SPECS / "francis-drake" / "logs" / "legal.log"
    tasks = (lambda: process(*COMMAND, "check", log)), (lambda: process(sys.executable, "-c", "pass"))
    (ours, _), (theirs, _) = side_by_side(*tasks, rounds=20)
    row("check of one log / python -c pass", f"{ours / theirs:.1f}x", f"{ours:.3f} s and {theirs:.3f} s")

    env = {**os.environ, "RULELOOM_CACHE": str(folder / "cache")}
    ((cold, _),) = side_by_side(lambda: process(*COMMAND, "perft", "reversi", 0, env=env), rounds=1)
    row("very first command, with an empty cache", f"{cold:.2f} s")
    for game in ruleloom.bundled_games():
        copy = shutil.copytree(resources.SPECS / game, folder / game)

        def first_compile(copy=copy):
            write(copy / "z.rules", f"# {time.time_ns()}\n")
            process(*COMMAND, "compile", copy, "--out", folder / "compiled" / copy.name, env=env)

        ((seconds, _),) = side_by_side(first_compile, rounds=3)
        row(
            f"first compile of {game}, whole process",
            f"{seconds:.2f} s",
        )

    aid = [*COMMAND, "print", "francis-drake", "--doc", "aid", "--layout", "single", "--force", "--out"]
    process(*aid, folder / "aid.html", "--format", "html")
    bare = "import sys, weasyprint; weasyprint.HTML(sys.argv[1]).write_pdf(sys.argv[2])"
    (ours, _), (theirs, _) = side_by_side(
        lambda: process(*aid, folder / "aid.pdf"),
        lambda: process(sys.executable, "-c", bare, folder / "aid.html", folder / "bare.pdf"),
    )
    row(
        "print of one aid / bare WeasyPrint",
        f"{ours / theirs:.2f}x",
        f"{ours:.2f} s and {theirs:.2f} s",
    )


def taps(_archive, folder):
    """A tap is the request that writes an event, and the page that answers it."""
    for name, (game, players, table) in TABLES.items():
        lines = max(ruleloom.simulate(game, players, games=3, box="practice", **table), key=len).splitlines()
        client = create_app(folder / "served").test_client()

        def tapping(log, first, lines=lines, client=client):
            write(folder / "served" / log, "\n".join([*lines[:first], ""]))
            pages, rest = [client.get(f"/record/game?log={log}").text], filter(str.strip, lines[first:])

            def tap():
                form = {"line": next(rest), "stamp": re.search('data-stamp="(.*?)"', pages[-1])[1]}
                pages.append(client.post(f"/record/line?log={log}", data=form, follow_redirects=True).text)

            return tap

        (early, _), (late, _) = side_by_side(tapping("early.log", 12), tapping("late.log", len(lines) - 16), rounds=10)
        detail = f"{late * 1000:.0f} ms at line {len(lines) - 16} and {early * 1000:.0f} ms at line 12"
        row(f"late tap / early tap, {name}", f"{late / early:.2f}x", detail)


def growth(archive, folder):
    larger = write(folder / "larger.pgn", (archive.read_text(encoding="utf-8") + "\n") * 10)
    check = [*COMMAND, "check", "--game", "reversi", "--format", "json"]
    (small, _), (large, _) = side_by_side(lambda: process(*check, archive), lambda: process(*check, larger), rounds=2)
    low, high = peak_memory(*check, archive), peak_memory(*check, larger)
    row("ten times the games: time", f"{large / small:.1f}x", f"{small:.2f} s and {large:.2f} s")
    row("ten times the games: memory", f"{high / low:.2f}x", f"{low // 1024} MB and {high // 1024} MB")

    longer = shutil.copytree(resources.SPECS / "francis-drake", folder / "longer")
    rules = longer / "1-game.rules"
    write(rules, rules.read_text(encoding="utf-8").replace("const voyages = 3", "const voyages = 30"))
    logs = [
        write(folder / f"{at}.log", "\n".join(ruleloom.simulate(game, 4, games=20, box="practice")))
        for at, game in enumerate(["francis-drake", longer])
    ]
    (short, few), (long, many) = side_by_side(*(lambda log=log: referee(log) for log in logs))
    row("games ten times as long: time", f"{long / short:.1f}x", f"{few:,} and {many:,} events")

    def undone(events):
        return write(folder / f"{events}.log", "Game: reversi\n" + "F5\nruling undo\n" * events + "F5\nA1\n")

    def refused(log):
        assert subprocess.run([*COMMAND, "check", log], capture_output=True).returncode == 1

    (few, _), (many, _) = side_by_side(*(partial(refused, undone(events)) for events in (900, 9000)))
    row("9,000 undone events / 900, with the questions", f"{many / few:.1f}x", f"{many:.2f} s and {few:.2f} s")


def jobs(archive, folder):
    half = write(folder / "half.pgn", (archive.read_text(encoding="utf-8") + "\n") * 10)
    check = [*COMMAND, "check", "--game", "reversi", "--format", "json"]

    def separately():
        with ThreadPoolExecutor(2) as threads:
            list(threads.map(lambda _: process(*check, half, "--jobs", 1), range(2)))

    (one, alone), (two, shared), (apart, _) = side_by_side(
        *(partial(process, *check, half, half, "--jobs", jobs) for jobs in (1, 2)), separately, rounds=3
    )
    assert alone == shared
    row("--jobs 1 / --jobs 2, same output", f"{one / two:.2f}x", f"{one:.1f} s and {two:.1f} s")
    row("--jobs 2 / two separate processes", f"{two / apart:.2f}x", f"{two:.1f} s and {apart:.1f} s")


def printing(_archive, folder):
    """Each against the printing of one Drake aid."""
    aid = [*COMMAND, "print", "francis-drake", "--doc", "aid", "--force", "--out", folder / "one.pdf"]
    env = {**os.environ, "RULELOOM_CACHE": str(folder / "new cache")}
    build = partial(process, *COMMAND, "build", "--out", folder / "built", env=env)
    # The aid is timed on both sides of the long build, since a busy moment would flatter every ratio.
    ((before, _),) = side_by_side(lambda: process(*aid))
    ((first_build, _),) = side_by_side(build, rounds=1)
    (after, _), (again, _) = side_by_side(lambda: process(*aid), build)
    one, documents = min(before, after), len(list((folder / "built").rglob("*.pdf")))
    row("print of one Drake aid", f"{one:.2f} s")
    for work, seconds in (("build with an empty cache", first_build), ("build again", again)):
        row(f"{work} / one aid", f"{seconds / one:.1f}x", f"{seconds:.1f} s for {documents} documents")

    game, client = ruleloom.load_game("francis-drake"), create_app(folder / "served").test_client()
    id, typed = next(id for id in reversed(printed_texts(Request(game))) if id.startswith("aid.")), count()
    editor = {"game": game.id, "lang": "zh-Hant"}

    def draft():
        return {"id": id, "text": f"{game.catalogues['zh-Hant']['texts'][id]}{next(typed)}"}

    (sketch, first), (pictures, second) = side_by_side(
        lambda: client.get("/translate/sketch", query_string=editor | draft()).status_code,
        lambda: client.post("/translate/card", query_string=editor, data=draft()).status_code,
    )
    assert first == second == 200
    row("the card's sketch while typing / one aid", f"{sketch / one:.2f}x", f"{sketch:.2f} s")
    row("its exact pictures, after a pause / one aid", f"{pictures / one:.2f}x", f"{pictures:.2f} s")


def card_game(_archive, _folder):
    questions.main()


def examples(_archive, _folder):
    go.main()
    hearts.main()


PARTS = {part.__name__: part for part in (archives, commands, taps, growth, card_game, jobs, printing, examples)}
ON_EVERY_CORE = ("archives", "jobs", "printing", "examples")


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("archive", nargs="?", type=Path, help="Reversi games in PGN (default: simulated ones)")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    args = parser.parse_args()
    cores = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else set()
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        archive = args.archive or simulated_archive(folder)
        for part in args.only:
            if cores:
                os.sched_setaffinity(0, cores if part in ON_EVERY_CORE else {min(cores)})
            PARTS[part](archive, folder)


if __name__ == "__main__":
    main()
