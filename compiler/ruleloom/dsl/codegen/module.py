"""Puts `referee.py` together from its parts."""

from ruleloom.dsl.analysis.ir import Checked
from ruleloom.dsl.codegen.binding import Binding
from ruleloom.dsl.codegen.continuations import WaitingRoutine
from ruleloom.dsl.codegen.functions import Module, state_argument
from ruleloom.dsl.codegen.statements import StatementWriter
from ruleloom.dsl.codegen.wrapping import wrap
from ruleloom.dsl.codegen.writer import CodeWriter, as_dict, as_list, words_in
from ruleloom.runtime.state import POINTS

_SCORING = ("final", "running", "winners")
_ROLES = ("play", *_SCORING, "progress", "off_turn", "valid_box", "needs", "view", "example", "applies", "pad")
_START_ROLES = ("start", "start_counts", "fact", "fact_values", "fact_needed", "write")
_IMPORTS = {
    "functools": "lru_cache",
    "ruleloom.runtime.components": "Slots",
    "ruleloom.runtime.graph": "Map",
    "ruleloom.runtime.guesses": "Guesses",
    "ruleloom.runtime.hidden": "contents deal hand_over last_moved lies_in put reveal reveal_count reveal_match "
    "reveal_none shuffle",
    "ruleloom.runtime.list_details": "ListDomain ListOffer legal_fills named",
    "ruleloom.runtime.state": "NOT_ON_OFFER POINTS RECORDER STEP Offer Step can end_game every_form mark_start "
    "only_form report score snapshot",
    "ruleloom.runtime.teams": "score_team teams_by_seat",
    "ruleloom.runtime.values": (
        "LoopBudget among as_set at_least bits bounded expect first joined members nth position times without"
    ),
    "ruleloom.runtime.zones": "ZonePart ZonesByNumber",
}
_DOCSTRING = '''"""The referee of {id}, rules {fingerprint}.

Generated: change the spec, not this file. Load it once for each table, then call `bind_settings` and `bind_box`.
`s` is the position, one flat list. A name's prefix says what it is:

    on_         takes an event: returns the GUARD_ that refuses it, or runs on to the next STEP_
    check_      runs only the guards of an event
    member_     runs the guards that one member of a list settles
    opening_    runs those that its first members settle
    chooser_    gives the player whom a step waits for
    unwritten_  lists the moves that a log may leave out at a step
    do_, get_   a procedure or a `define` of the spec
    after_      the rest of a procedure, after a statement that may wait
    loop_       one round of a loop that may wait
    pad_        a part of the score pad
    ask_        a value that the engine asks for, such as a layer of a view
    v_, K_      a local or a constant of the spec
    AT_, IN_    the slot in `s` of a variable, or of a local that outlives a step
"""
'''


def python_source(checked: Checked) -> str:
    draft = _write_routines(Module(checked))
    body = _body(_write_routines(Module(checked, draft)))
    out = CodeWriter()
    out.line(*_DOCSTRING.format(id=checked.rules["id"], fingerprint=checked.rules["fingerprint"]).split("\n"))
    used = words_in(body.text())
    for source, names in _IMPORTS.items():
        if needed := [name for name in names.split() if name in used]:
            out.line(f"from {source} import {', '.join(needed)}")
    out.extend(body)
    out.wrap_long_lines()
    out.line("", "# From each of these lines on, the file and line of the spec", *wrap(f"LINES = {out.line_map()!a}"))
    return out.text()


def _write_routines(module: Module) -> Module:
    for routine in module.checked.routines:
        if routine.pauses or routine.kind in ("play", "example"):
            WaitingRoutine(module, routine).write()
            continue
        name = module.routine_name(routine)
        with module.function(routine, name, routine.span, state_argument(routine), routine.parameters) as function:
            StatementWriter(function).block(routine.body)
    return module


def _body(module: Module) -> CodeWriter:
    checked, rules = module.checked, module.checked.rules
    first_slot = POINTS + rules["players"][1]
    slots = [slot for routine in dict.fromkeys(module.saved.values()) for slot in module.slots_of(routine)]
    binding = Binding(module, first_slot + len(slots))  # first, as it may name more members and parts
    constants = {
        "Verbs": {module.verb(index): index for index in range(len(rules["verbs"]))},
        "Guards, each named for its rule": {module.guard(n): n for n in range(1, len(rules["guards"]) + 1)},
        "Members of enums": module.members,
        "Parts of records": module.parts,
        "Slots of the locals that outlive a step": {slot: index for index, slot in enumerate(slots, first_slot)},
    }
    out = CodeWriter()
    out.line("", "BUDGET = LoopBudget()")
    if rules["starts"]:
        out.line("GUESSES = Guesses()", "MARKING = False  # whether to note each start that `play` passes")
    for title, numbers in constants.items():
        if numbers:
            out.line("", f"# {title}", *(f"{name} = {number}" for name, number in numbers.items()))
    out.extend(binding.out)
    out.extend(module.functions)
    out.line("", "", "# The steps at which the game waits")
    out.extend(module.steps)
    hooks = {
        role: as_list(f"({key!r}, {module.routine_name(routine)})" for key, routine in checked.hooks.get(role, ()))
        for role in (*_ROLES, *(_START_ROLES if rules["starts"] else ()))
    }
    if module.resumes:
        hooks["resume"] = as_list(f"({id!r}, {name})" for id, name in module.resumes.items())
    counters = [holding for holding in checked.holdings if holding.name in rules["counters"] and not holding.owner]
    out.line("", "# What the engine looks up")
    out.line(f"STEPS = {as_list(module.step_names)}")
    out.line(f"ANY_TIME = {as_list(module.any_time)}")
    out.line(f"HOOKS = {as_dict(hooks)}")
    out.line(f"COUNTERS = {[module.names.of(holding, 'AT', holding.name) for holding in counters]!r}")
    return out
