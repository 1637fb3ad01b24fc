"""Import paths that a release documented, and that have since moved. Each gives the very module at its new place."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "ruleloom.boxing": "ruleloom.box_editor",
    "ruleloom.printing.building": "ruleloom.printing.build",
    "ruleloom.referee.validity": "ruleloom.referee.box_validation",
    "ruleloom.translating": "ruleloom.translation",
    "ruleloom.translating.comparing": "ruleloom.diff.compare",
    "ruleloom.translating.proof": "ruleloom.translation.proof",
    "ruleloom.web.folder": "ruleloom.files.folder",
    "ruleloom.web.pack": "ruleloom.printing.event_pack",
    "ruleloom.web.recording": "ruleloom.play.recorder",
}


class _Forwarder:
    """The finder and the loader that Python's import system asks for."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        # An import gives whatever stands in sys.modules once this returns.
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])


def install() -> None:
    sys.meta_path.insert(0, _Forwarder())
