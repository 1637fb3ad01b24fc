"""Puts the outcome of a trial into words: the finding, or what the event costs and scores."""

from contextlib import suppress
from typing import Any

from ruleloom.disputes.facts import FactKey
from ruleloom.disputes.frames import PENDING, Frame
from ruleloom.disputes.interview import NotAsked, Unknowable
from ruleloom.disputes.logic import reads
from ruleloom.disputes.model import Inquiry, Scored, VariableChange
from ruleloom.disputes.trial import GuardFailed, Halted, Trial
from ruleloom.i18n.message import Message
from ruleloom.referee.explain import Explainer
from ruleloom.referee.search.walker import Walker


class Findings:
    """Fills in an inquiry. Its methods may raise further questions, for the numbers that they quote."""

    def __init__(self, trial: Trial, inquiry: Inquiry, who: int | None) -> None:
        self.trial = trial
        self.values = trial.values
        self.table = trial.table
        self.inquiry = inquiry
        self.who = who
        self.say = trial.values.interview.voice.say
        self.explainer = Explainer(Walker(self.table.setup), self.table.players, ())

    def illegal(self, rule: str, message: Message) -> None:
        self.inquiry.verdict, self.inquiry.rule = "illegal", rule
        self.inquiry.message, self.inquiry.sentence = self.say(message), self.say(self.explainer.sentence(rule))

    def refused(self, failed: GuardFailed) -> None:
        guard, named = failed.guard, {}
        for (name, _), value in zip(guard["values"], failed.statement.args[1:], strict=True):
            try:
                named[name] = self.values.named(value, failed.frame)
            except Unknowable:
                named[name] = "?"
        title = self.explainer.title(guard["rule"])
        self.illegal(
            guard["rule"], Message(guard["text"], **named) if guard["text"] else Message("referee.breaks", title=title)
        )

    def allowed(self, frame: Frame, halted: Halted | None) -> None:
        trial, inquiry = self.trial, self.inquiry
        if trial.unchecked:
            inquiry.message = self.say(Message("dispute.undecided", cause=trial.unchecked[0]))
            return
        for part in (self._changes, lambda: self._points(frame), lambda: self._next(halted)):
            try:
                part()
            except Unknowable as unknown:
                trial.unfinished.append(unknown.cause)
        inquiry.notes += [self.say(Message("dispute.unfinished", cause=cause)) for cause in trial.unfinished[:1]]
        for told in trial.told:
            inquiry.told[told.id.removeprefix("tell.")] = self.say(told)
            inquiry.values |= {name: self.say(value) for name, value in told.values.items()}
        inquiry.verdict, inquiry.message = "legal", self.say(Message("dispute.allowed"))

    def _changes(self) -> None:
        changes: dict[tuple[FactKey, int], Any] = {}  # by variable and sign; a number's gains and losses are added up
        for holding, owner, sign, expr, frame in self.trial.assignments:
            fact = FactKey(holding, holding.type, owner)
            if not (expr.type.item if expr.type.collection else expr.type).kind.startswith(("record", "list", "set")):
                if sign and holding.type.kind == "number":
                    changes[fact, 1] = changes.get((fact, 1), 0) + sign * self.values.value(expr, frame)
                elif sign:
                    changes[fact, sign] = [
                        *changes.get((fact, sign), ()),
                        *self._listed(self.values.named(expr, frame)),
                    ]
                else:
                    changes = {key: value for key, value in changes.items() if key[0] != fact}
                    changes[fact, 0] = self.values.named(expr, frame)
        prompter = self.values.prompter
        for (fact, sign), value in changes.items():
            if sign and not value:
                continue
            by = value if sign and isinstance(value, int) else None
            id = "becomes" if not sign else "adds" if by is None and sign > 0 else "drops" if by is None else "by"
            text = Message(f"dispute.change-{id}", what=prompter.label(fact), value=_signed(by) if by else value)
            if fact.owner is not None:
                text = Message("words.labelled", label=self.table.name(fact.owner_type, fact.owner), text=text)
            self.inquiry.changes.append(VariableChange(prompter.name(fact), by, self.say(text)))

    def _listed(self, named: object) -> list[object]:
        return named if isinstance(named, list) else [named]

    def _points(self, frame: Frame) -> None:
        for statement, at in self.trial.scores:
            points, seat = (self.values.value(arg, at) for arg in statement.args)
            self._scored(seat, points, statement.subject)
        changed = {variable for variable, _ in frame.changes}
        for rule, routine in self.table.checked.hooks.get("running", ()):
            for seat in self.table.every("Player") if reads(routine.body[0].args[0]) & changed else ():
                if seat == self.who:
                    self._scored(seat, self.values.running_gain(seat, frame), rule)
                    continue
                with suppress(NotAsked), self.values.interview.quietly():
                    self._scored(seat, self.values.running_gain(seat, frame), rule)

    def _scored(self, seat: int, points: int, rule: str) -> None:
        if points:
            player, title = self.table.players[seat], self.explainer.title(rule)
            text = Message("dispute.scores", player=player, signed=_signed(points), n=points, title=title)
            self.inquiry.points.append(Scored(self.say(player), points, rule, self.say(text)))

    def _next(self, halted: Halted | None) -> None:
        if halted is None or self.trial.told:
            return
        statement = halted.statement
        if statement.op == "end":
            winner = self.values.value(statement.args[0], halted.frame)
            id = "dispute.ends" if winner is None else "dispute.wins"
            self.inquiry.notes.append(self.say(Message(id, player=self.table.name("Player", winner))))
        elif statement.op == "choose":
            offers = [offer for offer in statement.subject.offers if offer.verb is not None]
            verbs = [Message(f"verb.{offer.name}") for offer in offers]
            chooser = statement.subject.chooser
            seat = self.values.if_known(chooser, halted.frame) if chooser else PENDING
            id = "dispute.next" if seat is PENDING else "dispute.next-by"
            player = None if seat is PENDING else self.table.name("Player", seat)
            self.inquiry.notes += [self.say(Message(id, player=player, verbs=verbs))] if verbs else []


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")
