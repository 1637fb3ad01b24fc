"""Tells a learner where other tables play differently: one line for each other answer to a `reading`."""

import re
from collections.abc import Sequence

from ruleloom.game.game import Settings
from ruleloom.i18n.message import Message
from ruleloom.model import Reading, Sentence
from ruleloom.printing.document import Block, ItemList, ListItem
from ruleloom.printing.documents.reference import editions_choosing
from ruleloom.printing.documents.summary_outline import Outlined
from ruleloom.printing.job import Job
from ruleloom.printing.wording import Saying


def mark_other_readings(job: Job, parts: Sequence[Outlined]) -> list[Block]:
    """Give each reading to the first item that it changes. Those that change no item come back as a list."""
    items = [placed for part in parts for placed in part.walk() if placed.item["kind"] != "reminder"]
    rest = []
    for reading in job.rules["readings"]:
        doubt = _Doubt(job, reading)
        changed = [placed for placed in items if any(doubt.changes(sentence) for sentence, _ in placed.sentences)]
        if changed:
            changed[0].asides += doubt.asides()
        elif doubt.matters():
            rest.append(ListItem(job.writer.text(doubt.in_full(), *doubt.asides(brief=True))))
    return [ItemList("points", rest)] if rest else []


class _Doubt:
    def __init__(self, job: Job, reading: Reading) -> None:
        self._job = job
        self._id = id = reading["id"]
        self._others = [value for value in reading["values"] if value != job.settings.readings[id]]
        self._pairs = [
            (ours, Settings(job.game, ours.players, ours.variant, ours.edition, {**ours.readings, id: value}))
            for ours in job.variants
            for value in self._others
        ]

    def changes(self, sentence: Sentence) -> bool:
        """Whether another answer drops the sentence, or alters a number in it."""
        shown = [path.partition("[")[0] for path in self._job.rules["texts"][sentence["text"]]["placeholders"]]
        return any(
            ours.holds(sentence["when"]) != theirs.holds(sentence["when"])
            or any(ours.constants.get(name) != theirs.constants.get(name) for name in shown)
            for ours, theirs in self._pairs
        )

    def matters(self) -> bool:
        """Not if only the rules of other variants ask about it, or if it is their sentences that it changes."""
        word = re.compile(rf"(?<![\w-]){re.escape(self._id)}(?![\w-])")
        asking = {rule["id"] for rule in self._job.rules["rules"] if word.search(rule["logic"])}
        in_force = {rule["id"] for pair in self._pairs for table in pair for rule in table.rules_in_force()}
        elsewhere = [rule for rule in self._job.rules["rules"] if rule["id"] not in in_force]
        if any(self.changes(sentence) for rule in elsewhere for sentence in rule["sentences"]):
            return False
        return not asking or not asking.isdisjoint(in_force)

    def in_full(self) -> Saying:
        ours = self._job.settings.readings[self._id]
        answer = Message(f"reading.{self._id}.{ours}.says")
        return Saying("words.labelled", {"label": Message(f"reading.{self._id}.about"), "text": answer})

    def asides(self, brief: bool = False) -> list[Saying]:
        """`brief` leaves out the question, which has just been put."""
        lines = []
        for value in self._others:
            answer = Message(f"reading.{self._id}.{value}.says")
            editions = editions_choosing(self._job, self._id, value)
            line = Message("teach.other-edition" if editions else "teach.other-way", answer=answer, editions=editions)
            if not brief:
                line = Message("teach.doubt", doubt=Message(f"reading.{self._id}.about"), other=line)
            lines.append(Saying.naming(line, "aside"))
        return lines
