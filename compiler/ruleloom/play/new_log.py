"""The header of a log that is about to be recorded."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from ruleloom import limits
from ruleloom.errors import ManyErrors, RuleloomError
from ruleloom.files import write_file
from ruleloom.files.folder import Folder
from ruleloom.game.setup import Setup
from ruleloom.i18n.message import Message
from ruleloom.loading.folder_index import FolderIndex
from ruleloom.referee import log_writer

LINE_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")


def begin(
    folder: Folder, title: str, setup: Setup, players: Sequence[str], language: str, about: Mapping[str, str]
) -> str:
    """Write the header of a new log, and give its name. `about` holds free text: event, date, table or note."""
    for text in (*players, *about.values()):
        if LINE_BREAK.search(text) or len(text) > limits.LINE_LENGTH // (limits.PLAYERS + 1):
            raise RuleloomError(Message("web.one-line"))
    if problems := setup.reader(players).name_problems(players):
        raise ManyErrors([RuleloomError(problem) for problem in problems])
    voice = setup.game.voice(language if language in setup.game.languages else "en", setup.settings)
    lines = log_writer.header_lines(setup, players, voice, *_reference(folder, setup))
    lines += [log_writer.header_line(key, [text], voice) for key, text in about.items() if text.strip()]
    with folder.lock:
        name = folder.free_name(title, ".log")
        write_file(folder.path(name), "\n".join([*lines, ""]))
    return name


def _reference(folder: Folder, setup: Setup) -> tuple[str, str | None]:
    """Name the game and the box by relative paths, so that the whole folder can be moved or sent."""
    index, box = FolderIndex(folder), log_writer.reference(setup)[1]
    if box and os.path.isabs(box):
        box = index.own_name(box) if folder.owns(box) else Path(box).name
    return index.game_name(setup.game), box
