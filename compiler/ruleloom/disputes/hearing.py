"""Hears one event at one table: completes it, finds the moment that it belongs to, and tries it there."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from ruleloom import limits
from ruleloom.disputes.facts import Enquiry, FactKey
from ruleloom.disputes.findings import Findings
from ruleloom.disputes.frames import PENDING, Deferred, Frame
from ruleloom.disputes.interview import AnswerOption, Interview, NotAsked, Prompt, Unknowable
from ruleloom.disputes.model import Inquiry
from ruleloom.disputes.scene import Scene
from ruleloom.disputes.sites import Site, Sites, Spot, from_inferred
from ruleloom.disputes.table import UNNAMED, DisputedTable
from ruleloom.disputes.trial import GuardFailed, Halted, Trial
from ruleloom.dsl.analysis.ir import Expr, Local, OfferNode, Reads
from ruleloom.dsl.analysis.types import NUMBER, PLAYER, list_of
from ruleloom.i18n import Joined
from ruleloom.i18n.message import Message
from ruleloom.logs.model import Event
from ruleloom.model import parse_type
from ruleloom.runtime.values import as_set

T = TypeVar("T")
_MOST_WAYS = 16  # to one site


def _is_unseen(member: int | None) -> bool:
    return member is None or member >= limits.UNSEEN


class Hearing:
    def __init__(self, table: DisputedTable, interview: Interview, need: Callable[[str], None], event: Event) -> None:
        self.table = table
        self.interview = interview
        self.need = need
        self.values = Trial(table, interview, need).values
        self.sites = Sites(table.checked, self._fixed)
        self.verb, self.who, self.details = self._complete(event)
        self.id = table.rules["verbs"][self.verb]["id"]

    def _fixed(self, test: Expr) -> bool | None:
        """A test's value, if the settings decide it."""
        if test.op in ("and", "or"):
            sides = {self._fixed(side) for side in test.args}
            decisive = test.op == "or"
            return decisive if decisive in sides else None if None in sides else not decisive
        if test.reads > Reads.SETTINGS or any(inner.op == "local" for inner in test.walk()):
            return None
        value = self.values.if_known(test, Frame())
        return None if value is PENDING else bool(value)

    def _complete(self, event: Event) -> tuple[int, int | None, list[Any]]:
        """Ask for what the event leaves open: which of two verbs it means, its player, and its details."""
        table, prompter = self.table, self.values.prompter
        verbs = table.rules["verbs"]
        meanings = [(verbs[other.verb]["id"], other) for other in (event, *event.others)]
        options = [AnswerOption(other, id, Message(f"verb.{id}")) for id, other in meanings]
        who = event.who
        event = self.interview.ask("verb", lambda: Prompt("verb", Message("dispute.ask-verb"), "choice", options))
        if who is None and verbs[event.verb]["by_player"]:
            fact = FactKey(Local("player", PLAYER), PLAYER)
            who = self.interview.ask("who", lambda: prompter.prompt(fact, Enquiry(Message("dispute.ask-who"))))
        prompter.actor = who
        details = []
        domains, written = table.setup.machine.domains[event.verb], table.setup.written[event.verb]
        for index, detail in enumerate(verbs[event.verb]["details"]):
            container, _, base = parse_type(detail["type"])
            item, value = table.checked.types.get(base, NUMBER), event.details[index]
            if table.kind(base) == "row" and table.varies_with_players(base):
                self.need("players")
            if not written[index]:
                value = () if container else domains[index][0]
            elif value is None or (container and None in value and not getattr(domains[index], "unseen", False)):
                type = list_of(item) if container else item
                fact = FactKey(Local(detail["name"], type), type)
                wording = Enquiry(Message("dispute.ask-which", what=table.words.label(base)), domains[index])
                value = self.interview.ask(fact, lambda: prompter.prompt(fact, wording))  # noqa: B023
            named = [member for member in value if not _is_unseen(member)] if container else [value]
            prompter.mentioned += [(base, member) for member in named]
            details.append(value)
        return event.verb, who, details

    def phrase(self) -> Joined:
        """The event, as it was understood."""
        table = self.table
        details = zip(
            table.rules["verbs"][self.verb]["details"], self.details, table.setup.written[self.verb], strict=True
        )
        words = [self._words(detail["type"], value) for detail, value, written in details if written]
        who = [] if self.who is None or table.players[self.who] is UNNAMED else [table.players[self.who]]
        return Joined([*who, Message(f"verb.{self.id}"), *words])

    def _words(self, type: str, value: Any) -> object:
        container, _, base = parse_type(type)
        if container and any(map(_is_unseen, value)):
            return Joined(["?" if _is_unseen(member) else self.table.name(base, member) for member in value])
        return self.table.name(type, value)

    def decide(self, blank: Inquiry) -> Inquiry:
        """Where several moments cannot be told apart, the event is illegal only if it is so at all of them."""
        sites = self._by_rule(self.sites.by_verb.get(self.verb, []), lambda site: site.spot, "moment")
        outcomes = []
        for site in sites:
            for spots in self._ways_to(site.spot)[:_MOST_WAYS]:
                try:
                    outcomes.append(self._try(site, spots, Inquiry(blank.event)))
                except Unknowable as unknown:
                    message = self.interview.voice.text("dispute.undecided", cause=unknown.cause)
                    outcomes.append(Inquiry(blank.event, message=message))
                if outcomes[-1].verdict == "legal":
                    return outcomes[-1]
        outcomes.sort(key=lambda outcome: (outcome.verdict == "illegal", outcome.rule == "turn-order"))
        return outcomes[0] if outcomes else self._not_on_offer(blank)

    def _by_rule(self, items: Sequence[T], spot_of: Callable[[T], Spot], name: str) -> list[T]:
        """Those of the items that stand in the rule which the user picks."""
        groups: dict[str, list[T]] = {}
        for item in items:
            span = spot_of(item).routine.span
            groups.setdefault(self.table.checked.rule_at[span.file, span.line], []).append(item)
        if len(groups) < 2:
            return list(items)
        options = [AnswerOption(rule, rule, Message(f"rule.{rule}.title")) for rule in groups]
        try:
            prompt = Prompt(name, Message(f"dispute.ask-{name}"), "choice", options)
            return groups[self.interview.ask((name, *groups), lambda: prompt)]
        except Unknowable:
            return list(items)

    def _ways_to(self, spot: Spot) -> list[list[Spot]]:
        """The chains of calls that lead to a spot. One starts at a procedure whose parameters can be asked for."""
        callers = self.sites.callers.get(spot.routine, [])
        if not callers or (len(callers) > 1 and all(map(self._can_be_asked, spot.routine.parameters))):
            return [[spot]]
        callers = self._by_rule(callers, lambda caller: caller, "cause")
        return [[*outer, spot] for caller in callers for outer in self._ways_to(caller)[:_MOST_WAYS]]

    def _can_be_asked(self, local: Local) -> bool:
        hints, topic = self.table.checked.hints, ((local.name, local.type), "whole")
        return local.type.finite or local.type.kind in ("number", "flag") or topic in hints.questions | hints.assumed

    def _new_trial(self) -> Trial:
        trial = Trial(self.table, self.interview, self.need)
        trial.values.prompter = self.values.prompter
        self.table.setup.machine.reset_budget()
        return trial

    def _try(self, site: Site, spots: list[Spot], inquiry: Inquiry) -> Inquiry:
        trial = self._new_trial()
        values, findings = trial.values, Findings(trial, inquiry, self.who)
        guarded = any(statement.refuses for statement in site.offer.body)
        spots, inferred = from_inferred(spots) if guarded else (spots, None)
        scene = Scene(values, self.sites, spots, self.who)
        trial.aim, frame = scene.aim, replace(scene.frame)
        if inferred:
            frame = self._run_up_to(site, trial, inferred, frame)
        if site.spot.routine.kind != "any_time":
            if site.choice.chooser and self.who is not None:
                values.trust(Message("dispute.turn", player=self.table.players[self.who]))
            values.trust(Message("dispute.moment", title=findings.explainer.title(site.choice.rule)))
        try:
            if scene.is_ruled_out() or (site.offer.condition and not values.value(site.offer.condition, frame)):
                return self._not_on_offer(inquiry)
        except Unknowable as unknown:
            trial.unchecked.append(unknown.cause)
        details: list[Any] = [*self.details, True]  # the last says that the event was written
        for local, value in zip(site.offer.details, details, strict=True):
            frame.bind(local, Deferred(value=as_set(value) if local.type.kind == "set" else value))
        try:
            halted = self._run(trial, site, frame)
        except GuardFailed as failed:
            if scene.is_ruled_out():
                return self._not_on_offer(inquiry)
            findings.refused(failed)
        else:
            if scene.is_ruled_out():
                return self._not_on_offer(inquiry)
            if not trial.unchecked:
                trial.run_offer(self.table.checked.hints.sequels.get(self.id, []), values.hint_names(frame.names))
            findings.allowed(frame, halted)
        inquiry.trusted = list(dict.fromkeys(map(self.interview.voice.say, values.trusted)))
        return inquiry

    def _run_up_to(self, site: Site, trial: Trial, inferred: OfferNode, frame: Frame) -> Frame:
        try:
            trial.run_offer(inferred.body, frame)
        except GuardFailed:
            pass
        except Halted as halted:
            if halted.statement is site.spot.statement:
                if site.choice.anyone:
                    halted.frame.bind(site.choice.anyone, Deferred(value=self.who))
                return halted.frame
            if halted.statement.op == "choose":
                verbs = [Message(f"verb.{offer.name}") for offer in halted.statement.subject.offers if offer.details]
                raise Unknowable(Message("dispute.comes-first", verbs=verbs)) from None
        raise Unknowable(next(iter(trial.unchecked + trial.unfinished), Message("dispute.contradiction")))

    def _run(self, trial: Trial, site: Site, frame: Frame) -> Halted | None:
        try:
            trial.run_offer(site.offer.body, frame)
        except Halted as halted:
            if halted.statement.op == "unknown" and any(statement.refuses for statement in site.offer.body):
                trial.unchecked += trial.unfinished  # a guard may lie beyond it
            return halted
        return None

    def _not_on_offer(self, inquiry: Inquiry) -> Inquiry:
        """An `out of turn` guard may say why, if it needs no further question."""
        trial = self._new_trial()
        findings = Findings(trial, inquiry, self.who)
        for verb, routine in self.table.checked.hooks.get("off_turn", ()):
            if verb == self.verb and self.who is not None:
                with suppress(NotAsked), self.interview.quietly():
                    try:
                        trial.run_offer(routine.body, Frame({routine.parameters[0]: Deferred(value=self.who)}))
                    except GuardFailed as failed:
                        findings.refused(failed)
                        return inquiry
        findings.illegal("turn-order", Message("dispute.not-on-offer"))
        return inquiry
