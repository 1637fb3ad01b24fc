"""A tournament as a folder of plain files: its players, the seating of each round, and the standings."""

from ruleloom.events.changes import add_players, change_settings, create_event, drop_players
from ruleloom.events.draw import ResultsMissing, draw_cautions, draw_round, seat_players, swap_players, undraw_round
from ruleloom.events.folder import EventFolder
from ruleloom.events.links import renew_links, table_links, withdraw_links
from ruleloom.events.settings import EventSettings
from ruleloom.events.share_address import shared_url
from ruleloom.events.tables import EventTable

__all__ = [
    "EventFolder",
    "EventSettings",
    "EventTable",
    "ResultsMissing",
    "add_players",
    "change_settings",
    "create_event",
    "draw_cautions",
    "draw_round",
    "drop_players",
    "renew_links",
    "seat_players",
    "shared_url",
    "swap_players",
    "table_links",
    "undraw_round",
    "withdraw_links",
]
