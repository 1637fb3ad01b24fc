"""Checks `draw`, by which an example pictures the position that it has reached."""

from ruleloom.dsl.analysis import texts
from ruleloom.dsl.analysis.context import Context, Scope
from ruleloom.dsl.analysis.conversions import literal
from ruleloom.dsl.analysis.expressions import Expressions
from ruleloom.dsl.analysis.ir import Expr, Statement
from ruleloom.dsl.analysis.types import NUMBER
from ruleloom.dsl.syntax.tree import Node
from ruleloom.model import Drawing, DrawingLine, View

_OVER_A_PATH = ("only", "show", "mark")
_OVER_A_VIEW = (*_OVER_A_PATH, "cross", "arrow", "jump")
_ALONE = ("tile", "sign")
_WORDED = ("mark", "tile", "sign")


def check_drawing(context: Context, node: Node, scope: Scope) -> Statement | None:
    if scope.example is None:
        context.error(node, "`draw` belongs in an example", "For the opening position, write `picture VIEW`.")
        return None
    name, drawings = node.optional(1), context.drawings
    views = {view["id"]: view for view in context.rules["views"]}
    if name and not context.check_known(name, "view", views):
        return None
    view = views[name.text] if name else None
    if not view and not node.every("draw_line"):
        context.error(node, "this draws nothing", "Name a view, or put `tile` lines under it.")
    placeholders: dict[str, Expr] = {}

    def add_text(string: Node | None) -> str | None:
        if string is None:
            return None
        number = 2
        while (id := f"example.{scope.example}.{number}") in context.text_nodes:
            number += 1
        placeholders.update(texts.values(context, texts.add(context, id, string, "example", [scope.rule]), scope))
        return id

    allowed = _ALONE if not view else _OVER_A_PATH if view["shape"] == "path" else _OVER_A_VIEW
    caption = add_text(node.optional(2))
    lines: list[DrawingLine] = []
    args: list[Expr] = []
    for line in node.every("draw_line"):
        kind, operands, string, icon = line[0].text, line.items(1), line.optional(2), line.optional(3)
        if not context.check_known(line[0], "line of this drawing", allowed):
            continue
        if not view and not string and operands[0].kind == "word":  # a text alone is parsed as a value
            string = operands.pop(0)[0]
        if (string and kind not in _WORDED) or (icon and kind != "tile") or (kind == "sign" and operands):
            context.error(line[0], f"`{kind}` cannot take all of this", 'Write `mark VALUE "1"`, or `sign "+"`.')
        names = _names(context, view, operands) if view and kind == "show" else []
        values = [] if kind == "show" else [_value(context, scope, view, kind, operand) for operand in operands]
        types = [str(value.type) for value in values]
        as_is = string.text if string and kind != "tile" and not any(map(str.isalpha, string.text)) else ""
        text, icon_name = None if as_is else add_text(string), icon.text if icon else None
        lines.append(DrawingLine(kind=kind, text=text, literal=as_is, icon=icon_name, names=names, types=types))
        args += values
    drawing: Drawing = {
        "view": view["id"] if view else None,
        "caption": caption,
        "follows": bool(node.optional(0)),
        "lines": lines,
        "values": [[path, str(value.type)] for path, value in placeholders.items()],
    }
    drawings.append(drawing)
    return Statement("snapshot", node.span, (literal(len(drawings) - 1, NUMBER), *args, *placeholders.values()))


def _names(context: Context, view: View, operands: list[Node]) -> list[str]:
    known = [layer["id"] for layer in view["layers"]]
    if view["shape"] in ("track", "table"):
        known += [field["name"] for layer in view["layers"] for field in layer["properties"]]
    for operand in operands:
        if operand.kind == "name":
            context.check_known(operand[0], "layer or property", known)
        else:
            context.error(operand, "`show` takes names", f"There is: {', '.join(known)}.")
    return [operand[0].text for operand in operands if operand.kind == "name"]


def _value(context: Context, scope: Scope, view: View | None, kind: str, node: Node) -> Expr:
    value = Expressions(context, scope).check(node)
    type = value.type.item if value.type.collection else value.type
    if type.invalid:
        return value
    if type.kind in ("record", "list", "set") or type.zone:
        return context.error(node, f"{value.type.a} cannot be drawn", "Draw one of its parts.")
    if view:
        firsts = [layer["properties"][0]["type"] for layer in view["layers"] if layer["properties"]]
        wanted = [view["places"]] if view["places"] else firsts
        if view["shape"] == "path" and kind == "mark":
            wanted = [*wanted, str(NUMBER)]  # a step
        if wanted and str(type) not in wanted:
            hint = f"Give a value of the type {wanted[0]}, or a list of them."
            return context.error(node, f"{value.type.a} is nothing in the view `{view['id']}`", hint)
    return value
