"""The pictures of rules and worked examples."""

from __future__ import annotations

from ruleloom.printing.job import Job


def aid_figures(job: Job, id: str) -> list[object]:
    return []
