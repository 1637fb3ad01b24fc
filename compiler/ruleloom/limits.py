"""Limits on input, well above real use. docs/limits.md states each one."""

FILE_BYTES = 64 * 2**20
WORKBOOK_BYTES = 32 * 2**20  # unpacked
LINE_LENGTH = 10_000
EVENTS = 20_000  # in one game
MISSED_DETAILS = 12  # `?` in one game
SEARCH_STEPS = 300_000  # in one game, beyond SEARCH_STEPS_PER_EVENT
SEARCH_STEPS_PER_EVENT = 40
UNWRITTEN_RUN = 2_000  # unwritten steps tried for one event
DEALS = 5_000  # families of deals that are told apart at once
SPEC_BYTES = 2**20
NESTING = 16  # blocks, or brackets, in a spec
TREE_DEPTH = 90  # parts within parts of one declaration
UNFOLDED_STATEMENTS = 200_000  # in one procedure, with all that it calls
LOOP_STEPS = 1_000_000  # in one game
LIST_LENGTH = 5_000
NUMBER = 10**12
PLAYERS = 12
BOARD_SIDE = 26
BOX_ROWS = 2_000  # in one table
PILE = 4_000  # pieces in one zone
UPLOAD_BYTES = 16 * 2**20  # in one request to the local pages
FOLDER_ENTRIES = 5_000  # that the local pages look through for logs, boxes and games
PAGE_GAMES = 500  # refereed on one page
TABLES = 200  # in one event pack
PICTURE_BYTES = 2**18  # one icon, or a theme
TEXT_LENGTH = 3_000  # characters in one translation, or one comment
