"""The events in a user's working folder."""

import os
from pathlib import PurePosixPath

from ruleloom.events.event_file import EVENT_FILE
from ruleloom.files.folder import Folder


def event_names(folder: Folder) -> list[str]:
    """The name of each event's folder, the one changed last coming first."""
    files = [path for path in folder.files() if path.name == EVENT_FILE]
    return [folder.name(path.parent) for path in sorted(files, key=os.path.getmtime, reverse=True)]


def event_of_record(folder: Folder, log: str) -> tuple[str, int] | None:
    """The name of the event's folder and the round, if `log` is named as a table's record in one."""
    round = PurePosixPath(log).parent
    number, home = round.name.removeprefix("round-"), folder.root / round.parent
    if number.isdecimal() and len(number) < 4 and os.path.isfile(home / EVENT_FILE) and folder.owns(home):
        return str(round.parent), int(number)
    return None
