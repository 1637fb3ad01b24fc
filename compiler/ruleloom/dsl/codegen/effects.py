"""Whether a refusal can come after a change. If not, an event can be tried without first copying the position."""

from ruleloom.dsl.analysis.ir import Statement


class _RefusalAfterChange(Exception):
    pass


def mutates_before_refusing(body: list[Statement]) -> bool:
    try:
        _has_changed(body, changed=False, locals_saved=True)
    except _RefusalAfterChange:
        return True
    return False


def _has_changed(block: list[Statement], changed: bool, locals_saved: bool) -> bool:
    """Whether the position may have changed by the end of a block. `locals_saved`: its locals may live in the state."""
    for statement in block:
        op = statement.op
        if changed and not statement.refuses:
            continue
        if statement.refuses and (changed or statement.pauses):
            raise _RefusalAfterChange
        if op == "require":
            changed = statement.args[0].op.startswith("reveal")
        elif op == "perform" and not statement.pauses:
            changed = _has_changed(statement.subject.body, changed, locals_saved=False)
        elif op == "if":
            # Not `any`, which would skip the second branch, and that may raise.
            changed = max(_has_changed(branch, changed, locals_saved) for branch in statement.blocks)
        elif op in ("for", "while"):
            # Twice, as one round's change comes before the next round's guards.
            changed = _has_changed(statement.blocks[0] * 2, changed, locals_saved)
        elif op == "assign":
            changed |= locals_saved or statement.args[0].op != "local"
        elif op not in ("let", "stop", "return"):
            changed = True
    return changed
