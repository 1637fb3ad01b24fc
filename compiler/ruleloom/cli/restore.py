"""`ruleloom restore`: list previous versions, and put one back."""

from argparse import ArgumentParser, Namespace

from ruleloom.cli import options
from ruleloom.cli.output import print_line
from ruleloom.files import find_version, previous_versions, restore_version
from ruleloom.i18n import engine_voice


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("path", nargs="?", default=".", metavar="PATH", help="a file or a folder (default: this one)")
    parser.add_argument("version", nargs="?", metavar="NUMBER", help="the version to put back; without it, list them")
    options.add_answer_language(parser)


def run(args: Namespace) -> int:
    voice = engine_voice(args.lang)
    if args.version:
        version = find_version(args.path, args.version)
        restore_version(version)
        print_line(voice.text("versions.restored", file=str(version.file), time=version.local_time))
        print_line(voice.text("versions.how-to-undo", path=args.path))
        return 0
    versions = previous_versions(args.path)
    for number, version in enumerate(versions, 1):
        print_line(f"{number:3}  {version.file}  {voice.say(version.description())}")
    print_line(voice.text("versions.how-to-restore" if versions else "versions.none", path=args.path))
    return 0
