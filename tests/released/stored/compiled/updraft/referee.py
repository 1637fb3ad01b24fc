"""The referee of updraft, rules 70915e80b314. Generated: change the spec, not this file.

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
THE_Player_North = 0

# Slots of the locals that outlive a step
IN_turns_player_left = 12
IN_turns_player = 13


def bind_settings(settings, players):
    global PLAYERS, ALL_Player, CLOCKWISE, BIT
    global K_hand_size, K_bonus
    PLAYERS = players
    ALL_Player = tuple(range(players))
    CLOCKWISE = [tuple(range(seat, players)) + tuple(range(seat)) for seat in range(players)]
    BIT = bits(4)
    K_hand_size = 4
    K_bonus = 3
    constants = {
        'hand_size': K_hand_size,
        'bonus': K_bonus,
    }
    conditions = []
    return constants, conditions


def bind_box(box):
    global BOX, SLOTS, ALL_Card, BIT
    global AT_height, ZONE_deck, ZONE_hand, ZONE_played
    global DOMAINS
    BOX = box
    SLOTS = Slots(14, PLAYERS)
    ALL_Card = FUEL.numbers(1, 9)
    BIT = bits(max([len(BIT), *map(len, box.ids.values())]))
    AT_height = SLOTS.add(0)
    ZONE_deck = SLOTS.zone('deck', 'Card', False)
    ZONE_hand = [SLOTS.zone('hand', 'Card', False, owner) for owner in ALL_Player]
    ZONE_played = SLOTS.zone('played', 'Card', True)
    DOMAINS = [
        (ALL_Card,),
        (),
    ]
    return SLOTS, DOMAINS


def points_of(s, player):
    return s[POINTS + player]


def do_set_up(s):  # 'game.rules', line 25
    put(s, among(joined(ALL_Card, ALL_Card), ALL_Card), ZONE_deck)
    for v_player in ALL_Player:
        deal(s, K_hand_size, ZONE_deck, ZONE_hand[v_player])


def do_climb(s, v_player, v_card):  # 'game.rules', line 51
    if not v_card > s[AT_height]:  # climbing
        if not s[HEARING] or s[HEARING](1, s[AT_height], v_card):
            return 1
    if not reveal(s, first(among((v_card,), ALL_Card)), ZONE_hand[v_player]):  # climbing
        if not s[HEARING] or s[HEARING](2, v_card, ZONE_hand[v_player]):
            return 2
    put(s, among((v_card,), ALL_Card), ZONE_played)
    s[AT_height] = v_card
    score(s, 1, v_player, 'climbing')


def do_stall(s, v_player):  # 'game.rules', line 73
    if not reveal_none(s, among(FUEL.numbers(s[AT_height] + 1, max(ALL_Card, default=0)), ALL_Card), ZONE_hand[v_player]):  # stalling
        if not s[HEARING] or s[HEARING](3, v_player, s[AT_height], FUEL.numbers(s[AT_height] + 1, max(ALL_Card, default=0)), ZONE_hand[v_player]):
            return 3
    deal(s, 1, ZONE_deck, ZONE_hand[v_player])
    s[AT_height] = 0


def play_turns(s):  # 'game.rules', line 35
    # set_up
    put(s, among(joined(ALL_Card, ALL_Card), ALL_Card), ZONE_deck)
    for v_player in ALL_Player:
        deal(s, K_hand_size, ZONE_deck, ZONE_hand[v_player])
    return at_turns_37(s)


def at_turns_37(s):  # 'game.rules', line 37
    v_player_left = s[IN_turns_player_left] = ALL_Player
    return at_turns_38(s)


def at_turns_38(s):  # 'game.rules', line 38
    v_player_left = s[IN_turns_player_left]
    if not v_player_left:
        return at_turns_37
    v_player_2 = s[IN_turns_player] = v_player_left[0]
    v_player_left = s[IN_turns_player_left] = v_player_left[1:]
    s[STEP] = STEP_turns_39
    return None


def on_climb_in_turns(s, who, details, written=True):  # 'game.rules', line 40
    v_player_2 = s[IN_turns_player]
    if who != v_player_2:
        return NOT_ON_OFFER
    v_card = details[0]
    # climb
    if not v_card > s[AT_height]:  # climbing
        if not s[HEARING] or s[HEARING](1, s[AT_height], v_card):
            return 1
    if not reveal(s, first(among((v_card,), ALL_Card)), ZONE_hand[v_player_2]):  # climbing
        if not s[HEARING] or s[HEARING](2, v_card, ZONE_hand[v_player_2]):
            return 2
    put(s, among((v_card,), ALL_Card), ZONE_played)
    s[AT_height] = v_card
    score(s, 1, v_player_2, 'climbing')
    return at_turns_44(s)


def may_climb_in_turns(s, who, details):  # 'game.rules', line 40
    v_player_2 = s[IN_turns_player]
    if who != v_player_2:
        return NOT_ON_OFFER
    if len(details) < 1:
        return None
    v_card = details[0]
    if refusal := do_climb(s, v_player_2, v_card):
        return refusal


def on_stall_in_turns(s, who, details, written=True):  # 'game.rules', line 42
    v_player_2 = s[IN_turns_player]
    if who != v_player_2:
        return NOT_ON_OFFER
    # stall
    if not reveal_none(s, among(FUEL.numbers(s[AT_height] + 1, max(ALL_Card, default=0)), ALL_Card), ZONE_hand[v_player_2]):  # stalling
        if not s[HEARING] or s[HEARING](3, v_player_2, s[AT_height], FUEL.numbers(s[AT_height] + 1, max(ALL_Card, default=0)), ZONE_hand[v_player_2]):
            return 3
    deal(s, 1, ZONE_deck, ZONE_hand[v_player_2])
    s[AT_height] = 0
    return at_turns_44(s)


def may_stall_in_turns(s, who, details):  # 'game.rules', line 42
    v_player_2 = s[IN_turns_player]
    if who != v_player_2:
        return NOT_ON_OFFER
    if refusal := do_stall(s, v_player_2):
        return refusal


def chooser_turns_39(s):  # 'game.rules', line 39
    v_player_2 = s[IN_turns_player]
    return v_player_2


def at_turns_44(s):  # 'game.rules', line 44
    v_player_2 = s[IN_turns_player]
    if s[ZONE_hand[v_player_2].size] == 0:
        score(s, K_bonus, v_player_2, 'turns')
        return end_game(s, None)
    return at_turns_38(s)


def example_climbing_low(s):  # 'game.rules', line 59
    put(s, among((6, 7), ALL_Card), ZONE_hand[THE_Player_North])
    s[AT_height] = 6
    s[STEP] = STEP_climbing_low_65
    return None


def on_climb_in_climbing_low(s, who, details, written=True):  # 'game.rules', line 66
    if who != THE_Player_North:
        return NOT_ON_OFFER
    v_card = details[0]
    # climb
    if not v_card > s[AT_height]:  # climbing
        if not s[HEARING] or s[HEARING](1, s[AT_height], v_card):
            return 1
    if not reveal(s, first(among((v_card,), ALL_Card)), ZONE_hand[THE_Player_North]):  # climbing
        if not s[HEARING] or s[HEARING](2, v_card, ZONE_hand[THE_Player_North]):
            return 2
    put(s, among((v_card,), ALL_Card), ZONE_played)
    s[AT_height] = v_card
    score(s, 1, THE_Player_North, 'climbing')
    return at_climbing_low_68(s)


def may_climb_in_climbing_low(s, who, details):  # 'game.rules', line 66
    if who != THE_Player_North:
        return NOT_ON_OFFER
    if len(details) < 1:
        return None
    v_card = details[0]
    if refusal := do_climb(s, THE_Player_North, v_card):
        return refusal


def chooser_climbing_low_65(s):  # 'game.rules', line 65
    return THE_Player_North


def at_climbing_low_68(s):  # 'game.rules', line 68
    expect(s[AT_height] == 7, s[AT_height], 7)
    expect(points_of(s, THE_Player_North) == 1, points_of(s, THE_Player_North), 1)
    report(s, THE_Player_North, s[AT_height])
    return end_game(s, None)


# The steps at which the game waits
OFFER_climb_in_turns = Offer(0, on_climb_in_turns, may_climb_in_turns)
OFFER_stall_in_turns = Offer(1, on_stall_in_turns, may_stall_in_turns)
STEP_turns_39 = Step('turns', (OFFER_climb_in_turns, OFFER_stall_in_turns), chooser=chooser_turns_39)
OFFER_climb_in_climbing_low = Offer(0, on_climb_in_climbing_low, may_climb_in_climbing_low)
STEP_climbing_low_65 = Step('climbing', (OFFER_climb_in_climbing_low,), chooser=chooser_climbing_low_65)
STEPS = [
    STEP_turns_39,
    STEP_climbing_low_65,
]
ANY_TIME = []
HOOKS = {
    'play': [
        (None, play_turns),
    ],
    'final': [],
    'running': [],
    'winners': [],
    'progress': [],
    'off_turn': [],
    'valid_box': [],
    'needs': [],
    'view': [],
    'example': [
        ('climbing.low', example_climbing_low),
    ],
    'applies': [],
}
COUNTERS = []

# From each of these lines on, the file and line of the spec
LINES = {
    24: ('game.rules', 1), 33: ('game.rules', 22), 34: ('game.rules', 31),
    35: ('game.rules', 1), 64: ('game.rules', 25), 67: ('game.rules', 26),
    68: ('game.rules', 27), 69: ('game.rules', 28), 70: ('game.rules', 51),
    73: ('game.rules', 52), 76: ('game.rules', 54), 79: ('game.rules', 55),
    80: ('game.rules', 56), 81: ('game.rules', 57), 82: ('game.rules', 73),
    85: ('game.rules', 74), 88: ('game.rules', 76), 89: ('game.rules', 77),
    90: ('game.rules', 35), 93: ('game.rules', 36), 94: ('game.rules', 26),
    95: ('game.rules', 27), 96: ('game.rules', 28), 97: ('game.rules', 37),
    101: ('game.rules', 38), 111: ('game.rules', 39), 113: ('game.rules', 40),
    120: ('game.rules', 41), 121: ('game.rules', 52), 124: ('game.rules', 54),
    127: ('game.rules', 55), 128: ('game.rules', 56), 129: ('game.rules', 57),
    130: ('game.rules', 41), 131: ('game.rules', 40), 140: ('game.rules', 41),
    142: ('game.rules', 42), 148: ('game.rules', 43), 149: ('game.rules', 74),
    152: ('game.rules', 76), 153: ('game.rules', 77), 154: ('game.rules', 43),
    155: ('game.rules', 42), 161: ('game.rules', 43), 163: ('game.rules', 39),
    168: ('game.rules', 44), 173: ('game.rules', 45), 174: ('game.rules', 46),
    176: ('game.rules', 59), 179: ('game.rules', 63), 180: ('game.rules', 64),
    181: ('game.rules', 65), 183: ('game.rules', 66), 189: ('game.rules', 67),
    190: ('game.rules', 52), 193: ('game.rules', 54), 196: ('game.rules', 55),
    197: ('game.rules', 56), 198: ('game.rules', 57), 199: ('game.rules', 67),
    200: ('game.rules', 66), 208: ('game.rules', 67), 210: ('game.rules', 65),
    214: ('game.rules', 68), 219: ('game.rules', 59), 224: ('game.rules', 40),
    225: ('game.rules', 42), 227: ('game.rules', 66),
}
