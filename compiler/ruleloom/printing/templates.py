"""Loading and rendering print templates. They are sandboxed, and can read only their own folders."""

import base64
import mimetypes
import traceback
from collections.abc import Mapping, Sequence
from pathlib import Path

import jinja2
from markupsafe import Markup

from ruleloom import resources
from ruleloom.errors import RuleloomError
from ruleloom.files import Source, read_text
from ruleloom.i18n.message import Message
from ruleloom.strings import nearest
from ruleloom.templating import CachingLoader, jinja_environment

BUNDLED = resources.TEMPLATES / "print"


def find_file(name: str, folders: Sequence[Path]) -> Path | None:
    """Find `name` in the first folder that has it. Raise RuleloomError if the name or a link leads outside."""
    for folder in folders:
        path = (folder / name).resolve()
        if not path.is_relative_to(folder.resolve()):
            raise RuleloomError(Message("print.outside", address=name), str(folder))
        if path.is_file():
            return path
    return None


class _Loader(CachingLoader):
    def __init__(self, folders: Sequence[Path]) -> None:
        self.folders = folders

    def get_source(self, environment: jinja2.Environment, name: str) -> tuple[str, str, None]:
        """`ruleloom/NAME` is always the bundled template, so that an override can extend it."""
        bundled = name.removeprefix("ruleloom/")
        path = find_file(bundled, self.folders if bundled == name else [BUNDLED])
        if path is None:
            raise jinja2.TemplateNotFound(name)
        return read_text(Source(str(path))) if path.stat().st_size else "", str(path), None


class Templates:
    def __init__(self, overrides: Sequence[Path], helpers: Mapping[str, object]) -> None:
        self.overrides = overrides
        for folder in overrides:
            _check_overrides(folder)
        self._environment = jinja_environment(_Loader([*overrides, BUNDLED]))
        self._environment.globals.update(helpers, image=self._image)
        self._environment.filters["mm"] = millimetres
        self._environment.filters["css_string"] = css_string

    def render(self, name: str, /, **values: object) -> Markup:
        """Render a template. A fault in a user's template is reported with its file and line."""
        try:
            return Markup(self._environment.get_template(name).render(values))
        except jinja2.TemplateSyntaxError as error:
            raise RuleloomError(Message("print.template", cause=error.message), error.filename, error.lineno) from None
        except (jinja2.TemplateError, ArithmeticError, LookupError, TypeError, ValueError, RecursionError) as error:
            roots = [folder.resolve() for folder in self.overrides]
            frames = traceback.extract_tb(error.__traceback__)
            user_frames = [frame for frame in frames if any(map(Path(frame.filename).is_relative_to, roots))]
            if not user_frames:
                raise
            message = Message("print.template", cause=f"{type(error).__name__}: {error}")
            raise RuleloomError(message, user_frames[-1].filename, user_frames[-1].lineno) from None

    def _image(self, name: str) -> str:
        """Embed a picture from the template folders as a data URL."""
        path = find_file(name, self.overrides)
        if path is None:
            raise RuleloomError(Message("print.no-image", address=name))
        with Source(str(path)).open() as stream:
            data = base64.b64encode(stream.read()).decode()
        return f"data:{mimetypes.guess_type(name)[0] or 'application/octet-stream'};base64,{data}"


def millimetres(length: float) -> str:
    return f"{round(length, 3):g}mm"


def css_string(text: str) -> Markup:
    return Markup('"' + "".join(letter if letter.isalnum() else f"\\{ord(letter):x} " for letter in str(text)) + '"')


def _check_overrides(folder: Path) -> None:
    """Refuse a folder that overrides nothing, or a misspelt file name would be ignored in silence."""
    if not folder.is_dir():
        raise RuleloomError(Message("print.no-templates"), str(folder))
    bundled = sorted(path.name for path in BUNDLED.iterdir())
    given = sorted(path.name for path in folder.iterdir() if path.suffix in (".html", ".css"))
    if set(bundled).isdisjoint(given):
        close = next(filter(None, (nearest(name, bundled) for name in given)), None)
        raise RuleloomError(Message("print.no-overrides", options=close or bundled), str(folder))
