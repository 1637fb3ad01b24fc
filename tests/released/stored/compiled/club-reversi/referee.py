"""The referee of reversi, rules 90f6df79596d. Generated: change the spec, not this file.

`s` is the position, one flat list. An `on_` function takes an event: it gives the number of the guard that refuses it,
or runs on to the next step. Load this once for each table, then call `bind_settings` and `bind_box`.
"""

from functools import lru_cache

from ruleloom.runtime.components import Slots
from ruleloom.runtime.hidden import contents, deal, last_moved, lies_in, put, reveal, reveal_none, shuffle
from ruleloom.runtime.state import HEARING, NOT_ON_OFFER, POINTS, STEP, Offer, Step, can, end_game, only_form
from ruleloom.runtime.state import every_form, report, score
from ruleloom.runtime.values import Fuel, among, as_set, bits, expect, first, joined, members, nth, position, times
from ruleloom.runtime.values import without

FUEL = Fuel()

# Members of enums
THE_Player_Black = 0
THE_Player_White = 1

# Slots of the locals that outlive a step
IN_turns_mover = 10
IN_turns_opponent = 11


def bind_settings(settings, players):
    global PLAYERS, ALL_Player, CLOCKWISE, BIT
    global ALL_Direction
    PLAYERS = players
    ALL_Player = tuple(range(players))
    CLOCKWISE = [tuple(range(seat, players)) + tuple(range(seat)) for seat in range(players)]
    BIT = bits(8)
    ALL_Direction = tuple(range(8))
    constants = {}
    conditions = []
    return constants, conditions


def bind_box(box):
    global BOX, SLOTS, BOARD, CELLS
    global NEIGHBOURS, ALL_Cell, BIT, RAYS
    global AT_discs, DOMAINS
    BOX = box
    SLOTS = Slots(12, PLAYERS)
    BOARD = box.board
    CELLS = BOARD.cells
    NEIGHBOURS = BOARD.neighbours
    ALL_Cell = box.every('Cell')
    BIT = bits(max([len(BIT), *map(len, box.ids.values())]))
    RAYS = BOARD.lines
    AT_discs = SLOTS.add(0, len(ALL_Player))
    DOMAINS = [
        (ALL_Cell,),
        (),
    ]
    return SLOTS, DOMAINS


def points_of(s, player):
    return s[POINTS + player] + ask_running(s, player)


def ask_board_disc(s):  # 'reversi.rules', line 25
    return members(s[AT_discs + THE_Player_Black] | s[AT_discs + THE_Player_White])


def ask_board_at(s, v_cell):  # 'reversi.rules', line 26
    return v_cell


def ask_board_owner(s, v_cell):  # 'reversi.rules', line 27
    return THE_Player_Black if s[AT_discs + THE_Player_Black] & BIT[v_cell] else THE_Player_White


def do_lay_first_discs(s):  # 'reversi.rules', line 38
    s[AT_discs + THE_Player_White] = BIT[BOX.find('Cell', 'D4')] | BIT[BOX.find('Cell', 'E5')]
    s[AT_discs + THE_Player_Black] = BIT[BOX.find('Cell', 'D5')] | BIT[BOX.find('Cell', 'E4')]


def do_keep_off_discs(s, v_cell, v_mover, v_opponent):  # 'reversi.rules', line 69
    if s[AT_discs + v_mover] & BIT[v_cell] or s[AT_discs + v_opponent] & BIT[v_cell]:  # cell-empty
        if not s[HEARING] or s[HEARING](1, v_cell, v_mover if s[AT_discs + v_mover] & BIT[v_cell] else v_opponent):
            return 1


def get_flips(v_cell, v_mine, v_theirs):  # 'reversi.rules', line 79
    v_flipped = 0
    near, rays = RAYS[v_cell]
    for ray in rays[v_theirs & near]:
        for beyond_0, v_line in ray:
            if not v_theirs & beyond_0:
                break
        else:
            continue
        if v_mine & beyond_0:
            v_flipped = v_flipped | v_line[0]
    return v_flipped


def do_flip_from(s, v_cell, v_mover, v_opponent):  # 'reversi.rules', line 86
    # flips
    v_mine = s[AT_discs + v_mover]
    v_theirs = s[AT_discs + v_opponent]
    v_flipped = 0
    near, rays = RAYS[v_cell]
    for ray in rays[v_theirs & near]:
        for beyond_0, v_line in ray:
            if not v_theirs & beyond_0:
                break
        else:
            continue
        if v_mine & beyond_0:
            v_flipped = v_flipped | v_line[0]
    v_flipped_2 = v_flipped
    if not v_flipped_2:  # must-flip
        if not s[HEARING] or s[HEARING](2, v_mover, v_cell):
            return 2
    s[AT_discs + v_mover] = s[AT_discs + v_mover] | v_flipped_2 | BIT[v_cell]
    s[AT_discs + v_opponent] = (s[AT_discs + v_opponent] | v_flipped_2) ^ v_flipped_2


def get_empty_cells(s):  # 'reversi.rules', line 29
    return CELLS & ~s[AT_discs + THE_Player_Black] & ~s[AT_discs + THE_Player_White]


def any_of_cell_in_can_place(s, v_player, v_opponent):  # 'reversi.rules', line 109
    for v_cell in members(CELLS & ~s[AT_discs + THE_Player_Black] & ~s[AT_discs + THE_Player_White]):
        if get_flips(v_cell, s[AT_discs + v_player], s[AT_discs + v_opponent]):
            return True
    return False


def get_can_place(s, v_player, v_opponent):  # 'reversi.rules', line 108
    return any_of_cell_in_can_place(s, v_player, v_opponent)


def each_of_cell_in_pass_if_stuck(s, v_mover, v_opponent):  # 'reversi.rules', line 112
    found = []
    for v_cell in members(CELLS & ~s[AT_discs + THE_Player_Black] & ~s[AT_discs + THE_Player_White]):
        if get_flips(v_cell, s[AT_discs + v_mover], s[AT_discs + v_opponent]):
            found.append(v_cell)
    return tuple(found)


def do_pass_if_stuck(s, v_mover, v_opponent):  # 'reversi.rules', line 111
    if any_of_cell_in_can_place(s, v_mover, v_opponent):  # must-place
        if not s[HEARING] or s[HEARING](3, v_mover, each_of_cell_in_pass_if_stuck(s, v_mover, v_opponent)):
            return 3


def play_turns(s):  # 'reversi.rules', line 49
    # lay_first_discs
    s[AT_discs + THE_Player_White] = BIT[BOX.find('Cell', 'D4')] | BIT[BOX.find('Cell', 'E5')]
    s[AT_discs + THE_Player_Black] = BIT[BOX.find('Cell', 'D5')] | BIT[BOX.find('Cell', 'E4')]
    v_mover = s[IN_turns_mover] = THE_Player_Black
    v_opponent = s[IN_turns_opponent] = THE_Player_White
    s[STEP] = STEP_turns_54
    return None


def on_place_in_turns(s, who, details, written=True):  # 'reversi.rules', line 55
    v_mover = s[IN_turns_mover]
    v_opponent = s[IN_turns_opponent]
    if who != v_mover and who is not None:
        return NOT_ON_OFFER
    v_cell = details[0]
    # keep_off_discs
    if s[AT_discs + v_mover] & BIT[v_cell] or s[AT_discs + v_opponent] & BIT[v_cell]:  # cell-empty
        if not s[HEARING] or s[HEARING](1, v_cell, v_mover if s[AT_discs + v_mover] & BIT[v_cell] else v_opponent):
            return 1
    # flip_from
    # flips
    v_mine = s[AT_discs + v_mover]
    v_theirs = s[AT_discs + v_opponent]
    v_flipped = 0
    near, rays = RAYS[v_cell]
    for ray in rays[v_theirs & near]:
        for beyond_0, v_line in ray:
            if not v_theirs & beyond_0:
                break
        else:
            continue
        if v_mine & beyond_0:
            v_flipped = v_flipped | v_line[0]
    v_flipped_2 = v_flipped
    if not v_flipped_2:  # must-flip
        if not s[HEARING] or s[HEARING](2, v_mover, v_cell):
            return 2
    s[AT_discs + v_mover] = s[AT_discs + v_mover] | v_flipped_2 | BIT[v_cell]
    s[AT_discs + v_opponent] = (s[AT_discs + v_opponent] | v_flipped_2) ^ v_flipped_2
    v_waiting = v_mover
    v_mover = s[IN_turns_mover] = v_opponent
    v_opponent = s[IN_turns_opponent] = v_waiting
    s[STEP] = STEP_turns_54
    return None


def may_place_in_turns(s, who, details):  # 'reversi.rules', line 55
    v_mover = s[IN_turns_mover]
    v_opponent = s[IN_turns_opponent]
    if who != v_mover and who is not None:
        return NOT_ON_OFFER
    if len(details) < 1:
        return None
    v_cell = details[0]
    if refusal := do_keep_off_discs(s, v_cell, v_mover, v_opponent):
        return refusal
    if refusal := do_flip_from(s, v_cell, v_mover, v_opponent):
        return refusal


def on_pass_in_turns(s, who, details, written=True):  # 'reversi.rules', line 58
    v_mover = s[IN_turns_mover]
    v_opponent = s[IN_turns_opponent]
    if who != v_mover and who is not None:
        return NOT_ON_OFFER
    if not any_of_cell_in_can_place(s, v_opponent, v_mover):
        return NOT_ON_OFFER
    # pass_if_stuck
    if any_of_cell_in_can_place(s, v_mover, v_opponent):  # must-place
        if not s[HEARING] or s[HEARING](3, v_mover, each_of_cell_in_pass_if_stuck(s, v_mover, v_opponent)):
            return 3
    v_waiting = v_mover
    v_mover = s[IN_turns_mover] = v_opponent
    v_opponent = s[IN_turns_opponent] = v_waiting
    s[STEP] = STEP_turns_54
    return None


def may_pass_in_turns(s, who, details):  # 'reversi.rules', line 58
    v_mover = s[IN_turns_mover]
    v_opponent = s[IN_turns_opponent]
    if who != v_mover and who is not None:
        return NOT_ON_OFFER
    if not get_can_place(s, v_opponent, v_mover):
        return NOT_ON_OFFER
    if refusal := do_pass_if_stuck(s, v_mover, v_opponent):
        return refusal


def chooser_turns_54(s):  # 'reversi.rules', line 54
    v_mover = s[IN_turns_mover]
    return v_mover


def unwritten_turns_54(s):  # 'reversi.rules', line 54
    v_mover = s[IN_turns_mover]
    who = v_mover
    found = []
    if True:
        found.append((OFFER_pass_in_turns, who, ()))
    return found


def on_otherwise_in_turns(s, who, details, written=True):  # 'reversi.rules', line 60
    v_mover = s[IN_turns_mover]
    v_opponent = s[IN_turns_opponent]
    if any_of_cell_in_can_place(s, v_mover, v_opponent) or any_of_cell_in_can_place(s, v_opponent, v_mover):
        return NOT_ON_OFFER
    return end_game(s, None)


def example_must_flip_opening(s):  # 'reversi.rules', line 93
    # lay_first_discs
    s[AT_discs + THE_Player_White] = BIT[BOX.find('Cell', 'D4')] | BIT[BOX.find('Cell', 'E5')]
    s[AT_discs + THE_Player_Black] = BIT[BOX.find('Cell', 'D5')] | BIT[BOX.find('Cell', 'E4')]
    s[STEP] = STEP_must_flip_opening_98
    return None


def on_place_in_must_flip_opening(s, who, details, written=True):  # 'reversi.rules', line 99
    if who != THE_Player_Black and who is not None:
        return NOT_ON_OFFER
    v_cell = details[0]
    # flip_from
    # flips
    v_mine = s[AT_discs + THE_Player_Black]
    v_theirs = s[AT_discs + THE_Player_White]
    v_flipped = 0
    near, rays = RAYS[v_cell]
    for ray in rays[v_theirs & near]:
        for beyond_0, v_line in ray:
            if not v_theirs & beyond_0:
                break
        else:
            continue
        if v_mine & beyond_0:
            v_flipped = v_flipped | v_line[0]
    v_flipped_2 = v_flipped
    if not v_flipped_2:  # must-flip
        if not s[HEARING] or s[HEARING](2, THE_Player_Black, v_cell):
            return 2
    s[AT_discs + THE_Player_Black] = s[AT_discs + THE_Player_Black] | v_flipped_2 | BIT[v_cell]
    s[AT_discs + THE_Player_White] = (s[AT_discs + THE_Player_White] | v_flipped_2) ^ v_flipped_2
    return at_must_flip_opening_101(s)


def may_place_in_must_flip_opening(s, who, details):  # 'reversi.rules', line 99
    if who != THE_Player_Black and who is not None:
        return NOT_ON_OFFER
    if len(details) < 1:
        return None
    v_cell = details[0]
    if refusal := do_flip_from(s, v_cell, THE_Player_Black, THE_Player_White):
        return refusal


def chooser_must_flip_opening_98(s):  # 'reversi.rules', line 98
    return THE_Player_Black


def at_must_flip_opening_101(s):  # 'reversi.rules', line 101
    v_black = s[AT_discs + THE_Player_Black].bit_count()
    v_white = s[AT_discs + THE_Player_White].bit_count()
    expect(v_black == 4, v_black, 4)
    expect(v_white == 1, v_white, 1)
    report(s, THE_Player_Black, v_black, THE_Player_White, v_white)
    return end_game(s, None)


def ask_running(s, v_player):  # 'reversi.rules', line 122
    return s[AT_discs + v_player].bit_count()


def final_empty_cells(s):  # 'reversi.rules', line 127
    v_lead = s[AT_discs + THE_Player_Black].bit_count() - s[AT_discs + THE_Player_White].bit_count()
    v_empty = (CELLS & ~s[AT_discs + THE_Player_Black] & ~s[AT_discs + THE_Player_White]).bit_count()
    if v_lead == 0:
        for v_player in ALL_Player:
            score(s, v_empty // 2, v_player, 'empty-cells')
    else:
        score(s, v_empty, THE_Player_Black if v_lead > 0 else THE_Player_White, 'empty-cells')


# The steps at which the game waits
OFFER_place_in_turns = Offer(0, on_place_in_turns, may_place_in_turns)
OFFER_pass_in_turns = Offer(1, on_pass_in_turns, may_pass_in_turns, forced=True)
STEP_turns_54 = Step('turns', (OFFER_place_in_turns, OFFER_pass_in_turns), chooser=chooser_turns_54, fills=unwritten_turns_54, otherwise=on_otherwise_in_turns)
OFFER_place_in_must_flip_opening = Offer(0, on_place_in_must_flip_opening, may_place_in_must_flip_opening)
STEP_must_flip_opening_98 = Step('must-flip', (OFFER_place_in_must_flip_opening,), chooser=chooser_must_flip_opening_98)
STEPS = [
    STEP_turns_54,
    STEP_must_flip_opening_98,
]
ANY_TIME = []
HOOKS = {
    'play': [
        (None, play_turns),
    ],
    'final': [
        (None, final_empty_cells),
    ],
    'running': [
        ('discs', ask_running),
    ],
    'winners': [],
    'progress': [],
    'off_turn': [],
    'valid_box': [],
    'needs': [],
    'view': [
        (('board', 'disc'), ask_board_disc),
        (('board', 'disc', 'at'), ask_board_at),
        (('board', 'disc', 'owner'), ask_board_owner),
    ],
    'example': [
        ('must-flip.opening', example_must_flip_opening),
    ],
    'applies': [],
}
COUNTERS = []

# From each of these lines on, the file and line of the spec
LINES = {
    25: ('reversi.rules', 1), 62: ('reversi.rules', 25), 66: ('reversi.rules', 26),
    70: ('reversi.rules', 27), 74: ('reversi.rules', 38), 77: ('reversi.rules', 39),
    78: ('reversi.rules', 40), 79: ('reversi.rules', 69), 82: ('reversi.rules', 70),
    85: ('reversi.rules', 79), 88: ('reversi.rules', 80), 89: ('reversi.rules', 81),
    96: ('reversi.rules', 82), 97: ('reversi.rules', 83), 98: ('reversi.rules', 84),
    99: ('reversi.rules', 86), 102: ('reversi.rules', 87), 105: ('reversi.rules', 80),
    106: ('reversi.rules', 81), 113: ('reversi.rules', 82), 114: ('reversi.rules', 83),
    115: ('reversi.rules', 87), 116: ('reversi.rules', 88), 119: ('reversi.rules', 90),
    120: ('reversi.rules', 91), 121: ('reversi.rules', 29), 125: ('reversi.rules', 109),
    132: ('reversi.rules', 108), 135: ('reversi.rules', 109), 136: ('reversi.rules', 112),
    144: ('reversi.rules', 111), 147: ('reversi.rules', 112), 150: ('reversi.rules', 49),
    153: ('reversi.rules', 50), 154: ('reversi.rules', 39), 155: ('reversi.rules', 40),
    156: ('reversi.rules', 51), 157: ('reversi.rules', 52), 158: ('reversi.rules', 54),
    160: ('reversi.rules', 55), 168: ('reversi.rules', 56), 169: ('reversi.rules', 70),
    172: ('reversi.rules', 57), 173: ('reversi.rules', 87), 176: ('reversi.rules', 80),
    177: ('reversi.rules', 81), 184: ('reversi.rules', 82), 185: ('reversi.rules', 83),
    186: ('reversi.rules', 87), 187: ('reversi.rules', 88), 190: ('reversi.rules', 90),
    191: ('reversi.rules', 91), 192: ('reversi.rules', 62), 193: ('reversi.rules', 63),
    194: ('reversi.rules', 64), 195: ('reversi.rules', 54), 197: ('reversi.rules', 55),
    207: ('reversi.rules', 56), 209: ('reversi.rules', 57), 211: ('reversi.rules', 58),
    220: ('reversi.rules', 59), 221: ('reversi.rules', 112), 224: ('reversi.rules', 62),
    225: ('reversi.rules', 63), 226: ('reversi.rules', 64), 227: ('reversi.rules', 54),
    229: ('reversi.rules', 58), 238: ('reversi.rules', 59), 240: ('reversi.rules', 54),
    251: ('reversi.rules', 58), 254: ('reversi.rules', 60), 261: ('reversi.rules', 61),
    262: ('reversi.rules', 93), 265: ('reversi.rules', 97), 266: ('reversi.rules', 39),
    267: ('reversi.rules', 40), 268: ('reversi.rules', 98), 270: ('reversi.rules', 99),
    276: ('reversi.rules', 100), 277: ('reversi.rules', 87), 280: ('reversi.rules', 80),
    281: ('reversi.rules', 81), 288: ('reversi.rules', 82), 289: ('reversi.rules', 83),
    290: ('reversi.rules', 87), 291: ('reversi.rules', 88), 294: ('reversi.rules', 90),
    295: ('reversi.rules', 91), 296: ('reversi.rules', 100), 297: ('reversi.rules', 99),
    305: ('reversi.rules', 100), 307: ('reversi.rules', 98), 311: ('reversi.rules', 101),
    315: ('reversi.rules', 102), 316: ('reversi.rules', 103), 318: ('reversi.rules', 93),
    320: ('reversi.rules', 122), 324: ('reversi.rules', 127), 327: ('reversi.rules', 128),
    328: ('reversi.rules', 129), 329: ('reversi.rules', 130), 330: ('reversi.rules', 131),
    331: ('reversi.rules', 132), 333: ('reversi.rules', 134), 337: ('reversi.rules', 55),
    338: ('reversi.rules', 58), 340: ('reversi.rules', 99),
}
