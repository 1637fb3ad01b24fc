"""The Jinja environment in which every page and document is rendered."""

from collections.abc import Callable
from typing import Any

import jinja2
from jinja2.sandbox import ImmutableSandboxedEnvironment

from ruleloom import resources

# Flask builds its own environment, from these same options.
JINJA_OPTIONS: dict[str, Any] = {
    "autoescape": True,
    "undefined": jinja2.StrictUndefined,
    "trim_blocks": True,
    "lstrip_blocks": True,
}


def jinja_environment(
    templates: str | jinja2.BaseLoader, finalize: Callable[[object], object] | None = None
) -> jinja2.Environment:
    """Make an environment that escapes HTML and refuses undefined names.

    `templates` is the name of a bundled folder, such as "report", or a loader. A loader may find
    users' templates, so those run in a sandbox. `finalize` is applied to each value that is output.
    """
    if isinstance(templates, str):
        bundled = jinja2.FileSystemLoader(resources.TEMPLATES / templates)
        return jinja2.Environment(loader=bundled, finalize=finalize, auto_reload=False, **JINJA_OPTIONS)
    return ImmutableSandboxedEnvironment(loader=templates, finalize=finalize, **JINJA_OPTIONS)
