"""Finding a rule."""

from flask import Blueprint, render_template, request

from ruleloom.rule_search import find_rules
from ruleloom.rule_search.search import better_variant
from ruleloom.web.pages.settings_form import SettingsForm
from ruleloom.web.request_context import language, voice

pages = Blueprint("rules", __name__, url_prefix="/rules")


@pages.get("/")
def search() -> str:
    table, question = SettingsForm(), request.args.get("q", "").strip()
    rules = find_rules(
        table.game,
        question,
        language(),
        players=table.players,
        variant=table.variant,
        edition=table.edition,
        readings=table.chosen,
    )
    other = better_variant(table.settings, question) if question else None
    advice = other and voice().text(
        "search.other-variant", variant=table.game.voice(language()).text(f"variant.{other}")
    )
    return render_template("rules.html", table=table, question=question, rules=rules, other=other, advice=advice)
