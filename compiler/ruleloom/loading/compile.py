"""Compiles a spec folder, and runs the spec's examples as its tests."""

import marshal
from collections.abc import Mapping, Sequence
from pathlib import Path

from ruleloom.cache import cached
from ruleloom.dsl.analysis.passes import analyse
from ruleloom.dsl.codegen.module import python_source
from ruleloom.dsl.syntax.diagnostics import Diagnostic, spec_error
from ruleloom.dsl.syntax.tree import Span
from ruleloom.errors import ManyErrors, RuleloomError
from ruleloom.files import legacy_source, read_text
from ruleloom.game.catalogues.compile import compile_catalogues
from ruleloom.game.game import Compiled, Game
from ruleloom.loading.labels import with_labels
from ruleloom.loading.spec_folder import catalogue_files, spec_files
from ruleloom.referee.examples import run_example
from ruleloom.runtime.machine import FILE_NAME


def compile_game(folder: Path, overlays: Sequence[Path] = (), encoding: str | None = None) -> Compiled:
    sources = {path.name: read_text(legacy_source(path, encoding)) for path in spec_files(folder)}
    # Kept apart from the catalogues, which change with each entry that a translator saves.
    compiled = cached(["spec", *sources, *sources.values()], lambda: _compile_spec(folder, sources))
    rules = with_labels(compiled["rules"], folder)
    catalogues = compile_catalogues(rules, catalogue_files(folder), overlays, encoding)
    return {**compiled, "rules": rules, "catalogues": catalogues}


def _compile_spec(folder: Path, sources: Mapping[str, str]) -> Compiled:
    checked, diagnostics = analyse(sources)
    if diagnostics:
        raise spec_error(diagnostics, folder, sources)
    python = python_source(checked)
    code = marshal.dumps(compile(python, FILE_NAME, "exec"))
    compiled: Compiled = {"rules": checked.rules, "python": python, "code": code, "catalogues": {}}
    if failures := _run_examples(Game(folder, compiled), sources):
        raise spec_error(failures, folder, sources)
    return compiled


def _run_examples(game: Game, sources: Mapping[str, str]) -> list[Diagnostic]:
    failures = []
    for example in game.rules["examples"]:
        try:
            run_example(game, example)
        except RuleloomError as error:
            file, _, number = example["place"].rpartition(":")
            line = int(number)
            if error.file and error.line and Path(error.file).name in sources:
                file, line = Path(error.file).name, error.line
            text = sources[file].split("\n")[line - 1]
            span = Span(file, line, len(text) - len(text.lstrip()) + 1, len(text.strip()))
            errors = error.errors if isinstance(error, ManyErrors) else [error]
            for message in (problem.message for problem in errors):
                cause = game.voice().say(message.values["cause"] if message.id == "spec.fault" else message)
                hint = "If the rule has changed on purpose, bring the example up to date."
                failures.append(Diagnostic(span, f"the example `{example['id']}` fails: {cause}", hint))
    return failures
