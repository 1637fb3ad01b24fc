"""For the word that opens a line: how the line is written, and where it belongs."""

_TOP = {
    "format": "format 1",
    "game": 'game ID "Title"',
    "variant": 'variant ID "word"',
    "reading": 'reading ID "word" "What is in doubt"',
    "edition": 'edition ID "word"',
    "term": 'term ID "one|many" "What it means."',
    "section": 'section ID "Title"',
    "rule": 'rule ID "Title"',
    "verb": 'verb ID(NAME: TYPE, ...) "word"',
    "view": 'view ID "Title" as SHAPE',
    "aid": "aid",
    "start": "start ID at COUNTER 2 to 9 for each NAME",
}
_THINGS = {
    "enum": 'enum Type "name"',
    "numbers": 'numbers Type "name" 1 to 6',
    "table": 'table Type "name" from SHEET',
    "board": "board square 8 by 8",
    "piece": 'piece Type "name" for each NAME: TYPE, ...',
    "record": "record Type",
    "zone": 'zone NAME "name" of TYPE face down',
    "counter": 'counter NAME "Round {n}"',
    "each": "each TYPE has",
    "var": "var NAME: TYPE = VALUE",
    "const": "const NAME = VALUE",
    "define": "define NAME(NAME: TYPE, ...) = VALUE",
}
_IN_RULES = {
    "say": 'say "A sentence."',
    "picture": "picture VIEW",
    "example": 'example ID "What happens."',
    "to": "to NAME(NAME: TYPE, ...)",
    "play": "play",
    "final": "final scoring",
    "running": "running score of NAME = NUMBER",
    "progress": "progress of NAME = NUMBER",
    "winners": "winners are PLAYERS",
    "out": "out of turn VERB by NAME",
    "at": "at any time by NAME",
    "valid": "valid box",
    "pad": "pad for each COUNTER up to NUMBER",
}
_STATEMENTS = {
    "let": "let NAME = VALUE",
    "if": "if TEST",
    "for": "for NAME in LIST",
    "while": "while TEST",
    "repeat": "repeat",
    "stop": "stop",
    "return": "return VALUE",
    "choose": "choose by PLAYER",
    "unrecorded": "unrecorded",
    "require": "require TEST",
    "refuse": "refuse",
    "score": "score NUMBER for PLAYER",
    "win": "win PLAYER",
    "end": "end the game",
    "next": "next COUNTER",
    "put": "put PIECES into ZONE",
    "shuffle": "shuffle ZONE into ZONE",
    "deal": "deal NUMBER from ZONE into ZONE",
    "reveal": "reveal PIECE from ZONE",
    "expect": "expect TEST",
}
_HOMES = {
    "at the start of a line, with no indentation": _TOP,
    "at the start of a line, or directly under a `rule`": _THINGS,
    "directly under a `rule`, indented": _IN_RULES,
    "in a block of logic, such as a rule's `play` or `to`": _STATEMENTS,
    "directly under a `choose`": {
        "on": "on VERB(NAME, ...)",
        "otherwise": "otherwise when TEST",
    },
    "level with its `if`, or indented under a `require` or a `reveal`": {"else": 'else "Why it is refused."'},
    "under a `require`, a `refuse` or a `reveal`": {
        "cite": "cite RULE",
        "names": "names the target",
        "never": "never stands",
    },
    "under an `example`": {"log": 'log "An event"', "given": "given SHEET", "using": "using SETTING VALUE"},
    "under a `game`": {"credit": 'credit "Who made it."', "seats": "seats Name, Name", "nameless": "nameless moves"},
    "under a `game`, a `variant` or an `example`": {"players": "players 2 to 4"},
    "under a `game`, a `variant` or a `verb`": {"about": 'about "A sentence."'},
    "under a `verb`": {"plain": "plain", "by": "by the table", "in": "in any order", "needs": "needs VALUE"},
    "under a `table`": {
        "key": 'key NAME: TYPE "Help."',
        "column": 'column NAME: TYPE "Help."',
        "always": "always ID with COLUMN = VALUE",
    },
    "under a `table` or a `board`": {"holds": "holds NUMBER"},
    "under a `board`": {"tile": "tile of 7 cells with 2 sides", "middle": "middle KIND, KIND"},
    "under a `start`": {"has": 'has ID(NAME: TYPE, ...) "word"', "like": "like START"},
    "under a `has`": {"write": "write VALUE, ... for NAME in LIST where TEST"},
    "under a `view`": {"show": "show ID for NAME in LIST"},
}

FORMS = {word: form for forms in _HOMES.values() for word, form in forms.items()}
HOMES = {word: home for home, forms in _HOMES.items() for word in forms}
DECLARATIONS = (*_TOP, *_THINGS)

# Headings to put in place of one that cannot be read, so that the lines under it are still checked.
# `{id}` is the name that it gave, and `{lost}` a name that no error is reported about.
STAND_INS = {
    "rule": 'rule {id} "?"',
    "enum": 'enum {lost} "?"',
    "to": "to {lost}()",
    "define": "define {lost}(): {lost}",
    "example": 'example {lost} "?"',
    "play": "play",
    "final": "final scoring",
    "if": "if {lost}",
    "else": "else if {lost}",
    "elif": "else if {lost}",
    "while": "while {lost}",
    "repeat": "repeat",
    "for": "for {lost} in {lost}",
    "choose": "choose by {lost}",
    "on": "on {lost}",
    "require": "require {lost}",
    "reveal": "require {lost}",
}
