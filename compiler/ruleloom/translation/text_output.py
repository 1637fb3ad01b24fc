"""A translation's state, changes and problems, as lines for a terminal or as JSON."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ruleloom.errors import RuleloomError
from ruleloom.game.catalogues.entries import faults
from ruleloom.game.catalogues.layers import catalogue_language
from ruleloom.game.game import Game
from ruleloom.game.languages import chosen_language
from ruleloom.i18n import Voice, engine_voice
from ruleloom.i18n.locales import matching_tag
from ruleloom.i18n.message import Message
from ruleloom.loading.spec_folder import catalogue_files
from ruleloom.translation.items import Item, LogicChange, count, leftover_faults, why_stale
from ruleloom.translation.linting.linter import Problem
from ruleloom.translation.merge import Change, Merged
from ruleloom.translation.replace import Replacement
from ruleloom.translation.session import Translation
from ruleloom.translation.side_by_side import Pair, changed_words, paired_lines, side_by_side

_LISTED = 30  # longer lists of entries are only counted


def answering_voice(game: Game, language: str) -> Voice:
    """The voice for a command's own output: the engine's, if the game's catalogue is missing or broken."""
    tag = matching_tag(chosen_language(language), game.languages)
    usable = tag in game.languages and "fault" not in game.catalogues[tag]
    return game.voice(tag) if usable else engine_voice(tag)


def status_lines(translation: Translation, voice: Voice, columns: int, stale: bool, missing: bool) -> Iterator[str]:
    items = translation.items()
    yield voice.text("text.status", game=translation.game.id, language=translation.language, **count(items))
    for key, of_engine in (("text.status-game", False), ("text.status-engine", True)):
        yield "  " + voice.text(key, **count(item for item in items if item.original.of_engine == of_engine))
    if unused := translation.unused():
        yield "  " + voice.text("text.unused", entries=len(unused), ids=list(unused))
    if stale:
        yield from _stale_lines(translation, [item for item in items if item.state == "stale"], voice, columns)
    gone = {entry.text for entry in unused.values()}
    for id, offer in translation.offers().items() if stale and gone else ():
        if offer in gone:
            yield f"  {id}  " + _labelled(voice, "editor.offer", offer)
    lacking = [item for item in items if item.state == "missing"]
    if lacking and (missing or (stale and len(lacking) <= _LISTED)):
        yield ""
        yield from (f"{voice.text('text.missing')}  {item.id}  {item.source}" for item in lacking)


def _stale_lines(translation: Translation, items: Sequence[Item], voice: Voice, columns: int) -> Iterator[str]:
    for change in dict.fromkeys(change for item in items for change in item.changes):
        yield ""
        yield from logic_lines(change, voice, columns)
    for item in items:
        yield ""
        yield f"{voice.text('text.stale')}  {item.id}  {' '.join(map(voice.say, why_stale(item)))}"
        if item.old_source is None:
            yield "  " + _labelled(voice, "text.column-english", item.source)
        else:
            yield from old_and_new([Pair(item.old_source, item.source, True)], voice, columns)
            yield "  " + voice.text("editor.changed-words", words=changed_words(item.old_source, item.source))
        yield "  " + _labelled(voice, "text.column-translation", item.text)
        if item.stand_in:
            yield "  " + _labelled(voice, "text.stand-in", item.stand_in)
        if "faulty" in item.reasons:
            yield from (f"  {voice.say(fault)}" for fault in faults(item.text, item.original, translation.game.rules))


def logic_lines(change: LogicChange, voice: Voice, columns: int) -> Iterator[str]:
    yield voice.text("text.logic-of", rule=change.rule)
    yield from old_and_new(paired_lines(change.old, change.new), voice, columns)


def old_and_new(pairs: list[Pair], voice: Voice, columns: int) -> Iterator[str]:
    if pairs:
        heading = Pair(voice.text("text.old"), voice.text("text.new"), False)
        yield from (f"  {line}" for line in side_by_side([heading, *pairs], columns - 2))


def _labelled(voice: Voice, label: str, text: str) -> str:
    return voice.text("words.labelled", label=Message(label), text=text)


def unread_files(game: Game, voice: Voice) -> Iterator[str]:
    """Name each file in `text/` that is not read as a catalogue, and say why."""
    for path in catalogue_files(game.folder):
        try:
            catalogue_language(path.stem)
        except RuleloomError as error:
            yield voice.text("text.unread", file=str(path), cause=error.message)


def status_json(translation: Translation) -> dict[str, Any]:
    items = translation.items()
    stale = [
        {
            "id": item.id,
            "reasons": item.reasons,
            "old_source": item.old_source,
            "source": item.source,
            "text": item.text,
            "logic": [change._asdict() for change in item.changes],
        }
        for item in items
        if item.state == "stale"
    ]
    return {
        "game": translation.game.id,
        "language": translation.language,
        "counts": count(items),
        "missing": [item.id for item in items if item.state == "missing"],
        "stale": stale,
        "offers": translation.offers(),
        "unused": list(translation.unused()),
    }


def import_lines(translation: Translation, merged: Merged, voice: Voice, saved: bool) -> Iterator[str]:
    outcomes = Counter(change.outcome for change in merged.changes)
    for change in merged.changes:
        if change.outcome in ("changed", "set-aside") or outcomes[change.outcome] <= _LISTED:
            yield from _change_lines(change, voice)
    if translation.joined:
        yield voice.text("exchange.joined", ids=translation.joined)
    # A row may have changed a term, and so the state of any other entry.
    imported = {item.id for item in [*(change.after for change in merged.changes), *merged.unchanged]}
    after = [item for item in translation.items("stale") if item.id in imported or "term" in item.reasons]
    yield from fault_lines(translation, [item for item in after if "faulty" in item.reasons], voice)
    if stale := [item.id for item in after if "faulty" not in item.reasons]:
        yield voice.text("text.still-stale", ids=[*stale[:_LISTED], "…"] if len(stale) > _LISTED else stale)
    tally = [Message("words.labelled", label=Message(f"text.{name}"), text=n) for name, n in outcomes.items()]
    yield voice.say([*tally, Message("words.labelled", label=Message("text.unchanged"), text=len(merged.unchanged))])
    if merged.changes:
        yield voice.text("text.saved" if saved else "text.not-saved", file=translation.name)
    yield next(status_lines(translation, voice, columns=0, stale=False, missing=False))


def _change_lines(change: Change, voice: Voice) -> Iterator[str]:
    yield f"{voice.text(f'text.{change.outcome}')}  {change.after.id}"
    if change.outcome == "changed":
        yield f"  − {change.before.text}"
    if change.outcome in ("added", "changed"):
        yield f"  + {change.after.text}"
    if change.outcome == "set-aside":
        yield "  " + voice.text("text.set-aside-why")
    if change.after.comment != change.before.comment:
        yield from (f"  # {line}" for line in change.after.comment.splitlines())


def replacement_lines(replacements: Sequence[Replacement], voice: Voice, saved: bool) -> Iterator[str]:
    for item, _, text, mistakes in replacements:
        yield from (item.id, f"  − {item.text}", f"  + {text}")
        yield from (f"  {voice.say(fault)}" for fault in mistakes)
    yield voice.text("editor.replaced" if saved else "editor.would-replace", entries=len(replacements))


def fault_lines(translation: Translation, items: Iterable[Item], voice: Voice) -> Iterator[str]:
    for item in items:
        for fault in faults(item.text, item.original, translation.game.rules) + leftover_faults(item.leftovers):
            yield voice.text("text.unfit", id=item.id, cause=fault)


def lint_lines(problems: Sequence[Problem], voice: Voice) -> Iterator[str]:
    for problem in problems:
        place = ":".join(str(part) for part in (problem.file, problem.line) if part)
        yield ": ".join(filter(None, (place, problem.id, voice.say(problem.message))))
    yield voice.text("lint.count", problems=len(problems)) if problems else voice.text("lint.clean")


def problem_json(problem: Problem, voice: Voice) -> dict[str, Any]:
    return {**problem._asdict(), "message": voice.say(problem.message)}
