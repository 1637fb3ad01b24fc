import json
from pathlib import Path

import pytest

from ruleloom.cli import main
from ruleloom.errors import RuleloomError
from ruleloom.rule_search import find_rules

# Model-written questions, each with the rule that answers it.
QUESTIONS = [line.split("\t") for line in Path(__file__).with_name("questions.tsv").read_text("utf-8").splitlines()]


def ids(*arguments, **table):
    return [rule.rule for rule in find_rules(*arguments, **table)]


@pytest.mark.parametrize(("game", "question", "rule"), QUESTIONS)
def test_the_rule_is_among_the_first_two(game, question, rule):
    assert rule in ids(game, question)[:2]


def test_only_this_tables_rules_are_found():
    assert "dog-catches" in ids("duck-duck-go", "the dog catches me", variant="advanced")
    assert "dog-catches" not in ids("duck-duck-go", "the dog catches me")


def test_a_question_about_another_variant_names_it(capsys):
    main(["rule", "duck-duck-go", "who moves the dog"])
    assert "--variant advanced" in capsys.readouterr().err
    main(["rule", "duck-duck-go", "how do I win"])
    assert not capsys.readouterr().err


def test_a_rule_comes_with_its_examples_readings_and_source():
    (rule,) = find_rules("francis-drake", "sets", most=1, edition="rulebook")
    assert rule.examples == ["Example: Two sugar, two coffee and one tobacco score 16 + 8."]
    assert "At this table: Every set. Also read as: Only your largest set." in rule.readings[0]
    assert rule.source == "Source: the summary, the published rules"


@pytest.mark.parametrize("question", ["", "the", '" * ( NEAR', "zzzzqqq", "\0"])
def test_a_question_about_nothing_finds_nothing(question):
    assert ids("reversi", question) == []


def test_a_long_question_is_refused():
    with pytest.raises(RuleloomError, match="300 characters"):
        find_rules("reversi", "disc " * 100)


def test_the_command_gives_one_object_a_line_in_the_language_asked_for(capsys):
    assert main(["rule", "francis-drake", "investor", "twice", "--lang", "zh-Hant", "--format", "json"]) == 0
    first = json.loads(capsys.readouterr().out.splitlines()[0])
    assert (first["rule"], first["source"]) == ("investor-once", "出處：規則摘要")
    assert main(["rule", "reversi", "zzzzqqq"]) == 1
    assert "No rule matches" in capsys.readouterr().err
