"""`ruleloom doctor`: what is missing on this machine."""

import platform
from argparse import ArgumentParser, Namespace

from ruleloom.cli import options
from ruleloom.i18n import engine_voice
from ruleloom.i18n.message import Message
from ruleloom.printing.doctor import advice, examine, system
from ruleloom.version import __version__

_STATES = {True: "doctor.found", False: "doctor.missing", None: "doctor.untried"}


def describe(parser: ArgumentParser) -> None:
    options.add_answer_language(parser)


def run(args: Namespace) -> int:
    voice, needs = engine_voice(args.lang), examine()
    print(voice.text("doctor.versions", version=__version__, python=platform.python_version()))
    for need in needs:
        print(voice.text(_STATES[need.met], need=Message(f"doctor.{need.id}")))
    for line in advice(needs, system()):
        print(voice.say(line))
    return 0 if all(need.met for need in needs) else 1
