"""Whether a refusal can come after a change. If not, an event can be tried without first copying the position."""

from __future__ import annotations

from ruleloom.dsl.analysis.ir import Statement


class _Spoiled(Exception):
    pass


def spoils(body: list[Statement]) -> bool:
    try:
        _changes(body, False, True)
    except _Spoiled:
        return True
    return False


def _changes(block: list[Statement], changed: bool, locals_last: bool) -> bool:
    for statement in block:
        op = statement.op
        if changed and not statement.refuses:
            continue
        if statement.refuses and (changed or statement.pauses):
            raise _Spoiled
        if op == "require":
            changed = statement.args[0].op.startswith("reveal")
        elif op == "perform" and not statement.pauses:
            changed = _changes(statement.subject.body, changed, False)
        elif op == "if":
            changed = max(_changes(inner, changed, locals_last) for inner in statement.blocks)
        elif op in ("for", "while"):
            changed = _changes(statement.blocks[0] * 2, changed, locals_last)
        elif op == "assign":
            changed |= locals_last or statement.args[0].op != "local"
        elif op not in ("let", "stop", "return"):
            changed = True
    return changed
