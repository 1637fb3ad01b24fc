"""What printing needs of this machine, and the command that installs what it lacks."""

import platform
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ruleloom.i18n.message import Message
from ruleloom.printing.pdf_backend import Typesetter, can_typeset, load_failure

_COMMANDS = {
    "debian": "sudo apt-get install",
    "fedora": "sudo dnf install",
    "arch": "sudo pacman -S",
    "alpine": "sudo apk add",
    "suse": "sudo zypper install",
    "darwin": "brew install",
}
_PACKAGES = {
    "debian": ("libpango-1.0-0 libpangoft2-1.0-0", "libharfbuzz-subset0", "fonts-noto-core", "fonts-noto-cjk"),
    "fedora": ("pango", "harfbuzz", "google-noto-sans-fonts", "google-noto-sans-cjk-fonts"),
    "arch": ("pango", "harfbuzz", "noto-fonts", "noto-fonts-cjk"),
    "alpine": ("pango", "harfbuzz-subset", "font-noto", "font-noto-cjk"),
    "suse": ("libpango-1_0-0", "libharfbuzz-subset0", "noto-sans-fonts", "noto-sans-cjk-fonts"),
    "darwin": ("pango", "harfbuzz", "font-noto-sans", "font-noto-sans-cjk-tc"),
}
_LIBRARY_PATH = 'export DYLD_FALLBACK_LIBRARY_PATH="$(brew --prefix)/lib:$DYLD_FALLBACK_LIBRARY_PATH"'
NEEDS = ("pango", "subsetting", "latin", "chinese")


class Need(NamedTuple):
    id: str  # one of NEEDS
    met: bool | None  # None if it cannot be tried without Pango
    cause: str | None = None  # why it is not met, in the system's words


def examine() -> list[Need]:
    """Test each need by printing a sample, which is surer than looking for files."""
    if not can_typeset():
        return [Need("pango", False, load_failure()), *(Need(id, None) for id in NEEDS[1:])]
    from weasyprint.text.ffi import harfbuzz_subset

    latin = any("Noto Sans" in family for family in _families("Noto Sans", "Aé"))
    chinese = bool(_families("Noto Sans CJK TC", "規則"))
    return list(map(Need, NEEDS, (True, bool(harfbuzz_subset), latin, chinese)))


def _families(font: str, sample: str) -> list[str]:
    """The font families in which a sample really prints. Empty if no font has one of its characters."""
    typesetter = Typesetter()
    document = typesetter.lay_out(f"<p style=\"font-family: '{font}', sans-serif\">{sample}</p>")
    typesetter.write(document, document.pages)
    return [] if typesetter.missing else typesetter.families


def system() -> str:
    """The kind of operating system, such as `debian`, `darwin` or `win32`."""
    if sys.platform == "linux":
        with suppress(OSError):
            release = platform.freedesktop_os_release()
            names = f"{release.get('ID', '')} {release.get('ID_LIKE', '')}".split()
            return next((name for name in names if name in _COMMANDS), "linux")
    return sys.platform


def advice(needs: list[Need], os_name: str) -> Iterator[Message]:
    lacking = [need.id for need in needs if not need.met]
    if not lacking:
        yield Message("doctor.well")
        return
    yield from (Message("doctor.cause", cause=need.cause) for need in needs if need.cause)
    if os_name in _COMMANDS:
        packages = dict(zip(NEEDS, _PACKAGES[os_name], strict=True))
        yield Message("doctor.install", command=" ".join([_COMMANDS[os_name], *(packages[id] for id in lacking)]))
    elif os_name == "win32" and not {"pango", "subsetting"}.isdisjoint(lacking):
        yield Message("doctor.windows", command="pacman -S mingw-w64-x86_64-pango")
    else:
        yield Message("doctor.by-hand")
    if "pango" in lacking:
        if os_name == "darwin":
            yield Message("doctor.library-path", command=_LIBRARY_PATH)
        yield Message("doctor.meanwhile")
