"""Import paths, parameters, rule ids and routes."""

import inspect
from pkgutil import resolve_name

import ruleloom
from ruleloom.web import create_app


def test_every_name_imports(recorded):
    for module, names in recorded("names").items():
        exec(f"from {module} import {', '.join(names)}", {})


def test_every_call_takes_its_parameters_in_their_order(recorded):
    for name, released in recorded("parameters").items():
        signature = inspect.signature(resolve_name(name))
        positional, keywords = released["positional"].split(), released["keywords"].split()
        assert list(signature.parameters)[: len(positional)] == positional, name
        signature.bind(*positional, **dict.fromkeys(keywords))
        signature.bind(**dict.fromkeys(positional + keywords))
        signature.bind(**dict.fromkeys(released["required"].split()))


def test_the_bundled_games_keep_their_rule_ids(recorded):
    for game, ids in recorded("rule_ids").items():
        assert game in ruleloom.bundled_games()
        assert set(ids) <= {rule["id"] for rule in ruleloom.load_game(game).rules["rules"]}


def test_every_route_takes_its_methods(recorded, tmp_path):
    routes = create_app(tmp_path).url_map.bind("localhost")
    for path, methods in recorded("routes").items():
        assert set(methods.split()) <= set(routes.allowed_methods(path)), path


def test_the_pages_answer_at_their_addresses(stored):
    client = create_app(stored).test_client()
    pages = {
        "/?ui=zh-Hant": "zh-Hant",
        "/record/game?log=logs/german.log&ui=en": "D6",
        "/check/results?log=logs/illegal.log": "must-flip",
        "/check/results?log=logs/illegal.log&format=csv": "illegal",
        "/check/report?log=logs/illegal.log&index=1": "must-flip",
        "/box/open?game=duck-duck-go&box=./club-box&sheet=tokens": "again",
        "/translate/entries?game=./club-reversi&lang=de&show=stale": "rule.discs",
    }
    for address, text in pages.items():
        response = client.get(address)
        assert response.status_code == 200, address
        assert text in response.text, address
    assert "place" in client.get("/record/words?log=logs/german.log&typed=Black+pla").text
    assert client.get("/record/game?log=logs/absent.log", headers={"X-Live": "1"}).json["problems"]
