"""Declares what a game says about itself: players, variants, readings, editions, terms, counters and verbs."""

from dataclasses import replace

from ruleloom import limits
from ruleloom.dsl.analysis import list_details, routines, texts
from ruleloom.dsl.analysis.context import BROKEN, Context
from ruleloom.dsl.analysis.conversions import blank, every_value
from ruleloom.dsl.analysis.ir import Expr, Holding, ListDetail, Reads
from ruleloom.dsl.analysis.types import NUMBER, PLAYER, Type, list_of
from ruleloom.dsl.syntax.tree import Node
from ruleloom.model import FORMAT, Verb


def declare_game(context: Context, top: Node) -> None:
    formats = top.every("format")
    if not formats and "format" not in context.lost:
        context.error(top.span, "the spec does not state its format", f"Begin it with the line `format {FORMAT}`.")
    for node in formats:
        if int(node[0].text) != FORMAT:
            hint = f"This version reads format {FORMAT}. For a later format, upgrade ruleloom."
            context.error(node[0], f"format {node[0].text} is not known", hint)
    games = top.every("game")
    if not games and "game" not in context.lost:
        hint = 'Add `game my-game "My Game"`, with `players 2` under it.'
        context.error(top.span, "the spec has no `game` line", hint)
        context.lost.add("game")
    for node in games:
        if context.declare("declaration", replace(node[0], text="game", span=node.span)):
            _game(context, node)
    for node in top.every("variant"):
        _variant(context, node)
    if variants := [variant["id"] for variant in context.rules["variants"]]:
        context.declare("name", replace(top.every("variant")[0], text="variant"))
        _setting(context, "variant", variants)
    for node in top.every("reading"):
        _reading(context, node)
    for node in top.every("edition"):
        _edition(context, node)
    for node in top.every("term"):
        if context.declare("term", node[0]):
            context.rules["glossary"].append(node[0].text)
            texts.add(context, f"term.{node[0].text}", node[1], "term")
            if about := node.optional(2):
                texts.add(context, f"term.{node[0].text}.about", about, "sentence")


def _game(context: Context, node: Node) -> None:
    rules = context.rules
    rules["id"] = node[0].text
    rules["nameless"] = bool(node.find("nameless"))
    texts.add(context, "game.title", node[1], "name")
    texts.add_about(context, "game", node)
    if credit := node.find("credit"):
        texts.add(context, "game.credit", credit[0], "sentence")
    if players := node.find("players"):
        rules["players"] = _players(context, players, [1, limits.PLAYERS])
    elif "players" not in context.lost:
        context.error(node[0], "the game does not say how many can play", "Add an indented line: `players 2 to 4`.")
        context.lost.add("players")
    if seats := node.find("seats"):
        names = [seat.text for seat in seats if context.declare("seat", seat)]
        if rules["players"] != [len(seats.children)] * 2 and "players" not in context.lost:
            context.error(seats, "named seats need just that many players", f"Write `players {len(names)}`.")
        rules["types"]["Player"]["members"] = context.members[PLAYER] = names
        for seat in {seat.text: seat for seat in seats}.values():
            texts.add(context, f"Player.{seat.text}", seat, "word")


def _players(context: Context, node: Node, within: list[int]) -> list[int]:
    fewest, most = int(node[0].text), int((node.optional(1) or node[0]).text)
    if not within[0] <= fewest <= most <= within[1]:
        if context.lost.isdisjoint(("players", "game")):
            context.error(node, "this is not a possible number of players", f"Stay within {within[0]} to {within[1]}.")
        context.lost.add("players")
        return within
    return [fewest, most]


def _variant(context: Context, node: Node) -> None:
    if context.declare("variant", node[0]):
        id, players, within = node[0].text, node.find("players"), context.rules["players"]
        counts = _players(context, players, within) if players else within
        context.rules["variants"].append({"id": id, "players": counts})
        texts.add(context, f"variant.{id}", node[1], "word")
        texts.add_about(context, f"variant.{id}", node)


def _setting(context: Context, name: str, values: list[str]) -> None:
    type = Type("enum", name if name == "variant" else f"reading.{name}")
    context.members[type] = values
    context.rules["types"][type.name] = {"kind": "enum", "members": values, "parts": {}}
    context.values[name] = Expr("setting", type, value=name)


def _reading(context: Context, node: Node) -> None:
    id = node[0].text
    if id in ("variant", "edition"):
        context.error(node[0], f"a reading cannot be named `{id}`", "Rename it.")
    elif context.declare("name", node[0]):
        values = [value for value in node.every("reading_value") if context.declare(f"value of {id}", value[0])]
        context.rules["readings"].append({"id": id, "values": [value[0].text for value in values]})
        _setting(context, id, [value[0].text for value in values])
        texts.add(context, f"reading.{id}", node[1], "word")
        texts.add(context, f"reading.{id}.about", node[2], "sentence")
        for value in values:
            texts.add(context, f"reading.{id}.{value[0].text}", value[1], "word")
            texts.add(context, f"reading.{id}.{value[0].text}.says", value[2], "sentence")


def _edition(context: Context, node: Node) -> None:
    if not context.declare("edition", node[0]):
        return
    known = {reading["id"]: reading["values"] for reading in context.rules["readings"]}
    readings = {id: values[0] for id, values in known.items()}
    for name, value in node.every("preset"):
        if context.check_known(name, "reading", known) and context.check_known(value, "value", known[name.text]):
            readings[name.text] = value.text
    context.rules["editions"].append({"id": node[0].text, "readings": readings})
    texts.add(context, f"edition.{node[0].text}", node[1], "word")


def declare_counter(context: Context, node: Node) -> None:
    name = node[0].text
    if context.declare("name", node[0]):
        holding = Holding(name, NUMBER, None, blank(NUMBER))
        context.checked.holdings.append(holding)
        context.values[name] = Expr("holding", NUMBER, value=holding, reads=Reads.POSITION)
        context.rules["counters"].append(name)
        id = texts.add(context, f"counter.{name}", node[1], "word")
        context.rules["texts"][id]["placeholders"]["n"] = "Number"
        if any(spelling.count("{n}") != 1 for spelling in node[1].text.split("/")):
            context.error(node[1], "a counter's words must hold `{n}` once", 'Write, for example, "Round {n}".')


def declare_verb(context: Context, node: Node) -> None:
    if not context.declare("verb", node[0]):
        return
    id, parameters = node[0].text, context.parameters(node.optional(1), conditional=True, lists=True)
    context.details[id] = [local.type for local in parameters]
    verb: Verb = {
        "id": id,
        "details": [{"name": local.name, "type": str(local.type), "when": None} for local in parameters],
        "by_player": not node.find("by_table"),
        "plain": bool(node.find("plain")),
        "at_random": bool(node.find("at_random", "by_table")),
        "unordered": bool(node.find("unordered")),
    }
    if verb["plain"] and any(other["plain"] for other in context.rules["verbs"]):
        context.error(node[0], "a game has only one plain verb", "Remove `plain` from one of them.")
    if verb["plain"] and not parameters:
        context.error(node[0], "a plain verb needs a detail to be known by", "Remove `plain`.")
    if any(local.type.collection for local in parameters):
        verb["unordered"] = False  # `in any order` is then about the members of its lists
    if verb["unordered"] and len(set(context.details[id])) != 1:
        context.error(node[0], "details in any order must be of one type", "Remove `in any order`.")
    context.rules["verbs"].append(verb)
    texts.add(context, f"verb.{id}", node[2], "word")
    texts.add_about(context, f"verb.{id}", node, "help")


def _detail_values(context: Context, written: Node, type: Type) -> Expr:
    if written.kind == "span":
        return routines.span_values(context, written, Reads.BOX)
    if type.finite or type.name in context.checked.ranges:
        return every_value(context, written, type)
    hint = "A detail is an enum, a row, a piece, a cell, a player or `1 to 6`, or a list or a set of one of these."
    if type.kind == "flag":
        hint = "Declare two verbs, or an `enum` with a member for each answer."
    if type.collection:
        return context.error(written, "a detail cannot hold lists within a list", hint)
    return BROKEN if type.invalid else context.error(written, f"a log cannot hold {type.a}", hint)


def check_verb(context: Context, node: Node) -> None:
    """Check the parts of a verb that hold expressions: its details' ranges and conditions, and its `needs`."""
    index = list(context.details).index(node[0].text)
    if index < len(context.checked.domains):  # a duplicate, already reported
        return
    parameters = context.parameters(node.optional(1), conditional=True, lists=True)
    domains: list[Expr | ListDetail] = []
    details = context.rules["verbs"][index]["details"]
    for detail, parameter, local in zip(details, node.items(1), parameters, strict=True):
        detail["when"] = routines.condition(context, parameter)
        if local.type.collection:
            values = _detail_values(context, parameter[1][0], local.type.item)
            domains.append(list_details.check_lengths(context, parameter, values, bool(node.find("unordered"))))
            local.type = list_of(local.type.item)  # `needs` is given the members as the event holds them
        else:
            domains.append(_detail_values(context, parameter[1], local.type))
    context.checked.domains.append(domains)
    for need in (need for line in node.every("needs") for need in line):
        context.checked.hook("needs", index, routines.formula(context, f"{node[0].text}_needs", need, parameters))
