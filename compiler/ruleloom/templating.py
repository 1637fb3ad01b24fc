"""The Jinja environment in which every page and document is rendered."""

from collections.abc import Callable, MutableMapping
from typing import Any

import jinja2
from jinja2.sandbox import ImmutableSandboxedEnvironment

from ruleloom import resources
from ruleloom.cache import cached

# Flask builds its own environment, from these same options.
JINJA_OPTIONS: dict[str, Any] = {
    "autoescape": True,
    "undefined": jinja2.StrictUndefined,
    "trim_blocks": True,
    "lstrip_blocks": True,
}


class CachingLoader(jinja2.BaseLoader):
    """Keeps compiled templates between runs, as compiling one takes far longer than filling it in."""

    def load(
        self, environment: jinja2.Environment, name: str, globals: MutableMapping[str, Any] | None = None
    ) -> jinja2.Template:
        source, path, _ = self.get_source(environment, name)
        key = ["template", jinja2.__version__, f"{environment.sandboxed} {bool(environment.finalize)} {path}", name]
        code = cached([*key, source], lambda: environment.compile(source, name, path))
        return environment.template_class.from_code(environment, code, globals or {})


class BundledLoader(CachingLoader, jinja2.FileSystemLoader):
    def __init__(self, *folders: str) -> None:
        super().__init__([resources.TEMPLATES / folder for folder in folders])


def jinja_environment(
    templates: str | jinja2.BaseLoader, finalize: Callable[[object], object] | None = None
) -> jinja2.Environment:
    """Make an environment that escapes HTML and refuses undefined names.

    `templates` is the name of a bundled folder, such as "report", or a loader. A loader may find
    users' templates, so those run in a sandbox. `finalize` is applied to each value that is output.
    """
    if isinstance(templates, str):
        return jinja2.Environment(loader=BundledLoader(templates), finalize=finalize, **JINJA_OPTIONS)
    return ImmutableSandboxedEnvironment(loader=templates, finalize=finalize, **JINJA_OPTIONS)
