"""A game's checked statements, and what each of them reads and changes."""

import pickle
from collections.abc import Iterable, Iterator
from functools import lru_cache

from ruleloom.cache import cached
from ruleloom.dsl.analysis.flow import ends
from ruleloom.dsl.analysis.ir import Checked, Expr, Routine, Statement
from ruleloom.errors import RuleloomError
from ruleloom.files import legacy_source, read_text
from ruleloom.game.game import Game
from ruleloom.i18n.message import Message
from ruleloom.loading.spec_folder import spec_files

# Besides holdings and locals, these can be read and changed. A zone may be a parameter, so all count as one.
ZONES, SCORES = "zones", "scores"


@lru_cache(maxsize=8)
def checked_spec(game: Game) -> Checked:
    def analysed() -> bytes:
        from ruleloom.dsl.analysis.passes import analyse  # slow to import, and needless on a cache hit

        sources = {path.name: read_text(legacy_source(path, game.encoding)) for path in spec_files(game.folder)}
        checked, _ = analyse(sources)
        if checked.rules["fingerprint"] != game.fingerprint:
            raise RuleloomError(Message("spec.changed"), str(game.folder))
        return pickle.dumps(checked)

    checked: Checked = pickle.loads(cached(["checked", game.fingerprint, game.python], analysed))
    return checked


def with_callees(block: Iterable[Statement]) -> Iterator[Statement]:
    """Every statement of a block, and of the procedures that it calls."""
    blocks, seen = [block], set()
    for statements in blocks:  # grows as calls are found
        for statement in (inner for outer in statements for inner in outer.walk()):
            yield statement
            if statement.op == "perform" and statement.subject not in seen:
                seen.add(statement.subject)
                blocks.append(statement.subject.body)


def reads(value: Expr) -> set[object]:
    values, seen = [value], set[Routine]()
    read: set[object] = set()
    for outer in values:  # grows as calls are found
        for inner in outer.walk():
            if inner.op in ("holding", "local"):
                read.add(inner.value)
            elif inner.type.zone or inner.op == "points":
                read.add(ZONES if inner.type.zone else SCORES)
            elif inner.op == "call" and inner.value not in seen:
                seen.add(inner.value)
                values += [arg for statement in with_callees(inner.value.body) for arg in statement.args]
    return read


def writes(checked: Checked, statement: Statement) -> set[object]:
    written: set[object] = set()
    for inner in with_callees([statement]):
        if inner.op == "assign":
            written.add(inner.args[0].value)
        elif inner.op == "next":
            written |= {holding for holding in checked.holdings if inner.subject in (holding.name, holding.lifetime)}
        elif inner.op == "score":
            written.add(SCORES)
        elif inner.op in ("put", "deal", "hand_over", "shuffle") or (
            inner.op == "require" and inner.args[0].op == "reveal"
        ):
            written.add(ZONES)
    if any(reads(arg) & written for _, score in checked.hooks.get("running", ()) for arg in score.body[0].args):
        written.add(SCORES)
    return written


def leaves(block: list[Statement]) -> bool:
    """Whether a block always leaves its routine."""
    return ends(block) and not any(inner.op == "stop" for statement in block for inner in statement.walk())
