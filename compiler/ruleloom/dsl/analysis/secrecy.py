"""Checks that the visible course of a game never depends on hidden pieces.

No expression can read a face-down zone (conversions.py), and no statement can turn one up (statements.py). That leaves
the guards: `reveal` passes if some deal allows it, so it may decide only whether a written event is legal.
"""

from ruleloom.dsl.analysis.context import Context
from ruleloom.dsl.analysis.ir import ChoiceNode, Statement
from ruleloom.dsl.syntax.tree import Node


def peeks(block: list[Statement]) -> bool:
    """Whether a guard on the current event asks about a face-down zone."""
    return any(map(_peeks, block))


def _peeks(statement: Statement) -> bool:
    if statement.op == "require":
        test = statement.args[0]
        return test.op.startswith("reveal") and any(arg.type.kind == "face-down" for arg in test.args)
    if statement.op == "perform":
        return bool(statement.subject.peeks)
    return statement.op != "choose" and any(map(peeks, statement.blocks))


def check_choice(context: Context, node: Node, choice: ChoiceNode) -> None:
    secret = {offer.name for offer in choice.offers if peeks(offer.body)}
    for line in node.every("offer", "otherwise"):
        mark = line.find("forced", "inferred", "when")
        if mark is None:
            continue
        if line[0].text in secret:
            message = f"whether `{line[0].text}` is legal depends on hidden pieces, so it cannot go unwritten"
            context.error(mark, message, f"Remove `{mark.kind}`: only the log can say what the player showed.")
            continue
        for asked in (part for part in mark.walk() if part.kind == "can" and part[0].text in secret):
            message = f"the table cannot tell whether a player can `{asked[0].text}`, as that depends on hidden pieces"
            context.error(asked, message, "Let the log say this step, and check it with `reveal none of`.")
