"""A dispute as lines of text."""

from ruleloom.disputes import Inquiry, Question
from ruleloom.i18n import Voice


def what_to_answer(question: Question, voice: Voice) -> str:
    """The kind of answer that a question takes, apart from its choices."""
    if question.kind != "number":
        return "" if question.kind == "choice" else voice.text(f"dispute.give-{question.kind}")
    id = "number" if question.low is None else "from" if question.high is None else "range"
    return voice.text(f"dispute.give-{id}", low=question.low, high=question.high)


def question_lines(question: Question, voice: Voice) -> list[str]:
    choices = [
        label if label.casefold() == value.casefold() else f"{value} ({label})" for value, label in question.choices
    ]
    lines = [question.help, what_to_answer(question, voice), " | ".join(choices)]
    return [question.text, *(f"  {line}" for line in lines if line)]


def inquiry_lines(inquiry: Inquiry, voice: Voice) -> list[str]:
    verdict = voice.text(f"report.{inquiry.verdict}") + (f" [{inquiry.rule}]" if inquiry.rule else "")
    effects = [change.text for change in inquiry.changes] + [points.text for points in inquiry.points]
    details = [*inquiry.told.values(), *effects, *inquiry.notes]
    if inquiry.sentence:
        details.insert(0, voice.text("report.rule", sentence=inquiry.sentence))
    lines = [voice.text("words.labelled", label=inquiry.event, text=verdict)]
    lines += [f"  {line}" for line in (inquiry.message, *details) if line]
    answers = [f"{answer.question} {answer.label} ({answer.name}={answer.value})" for answer in inquiry.answers]
    for heading, items in (("trusted", inquiry.trusted), ("answers", answers)):
        if items:
            lines += ["", voice.text(f"dispute.{heading}"), *(f"  - {item}" for item in items)]
    if inquiry.unused:
        lines += ["", voice.text("dispute.unused", names=inquiry.unused)]
    if inquiry.question:
        lines += ["", *question_lines(inquiry.question, voice)]
        lines.append("  " + voice.text("dispute.add-answer", name=inquiry.question.name))
    return lines
