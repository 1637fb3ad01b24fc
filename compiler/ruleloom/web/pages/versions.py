"""Listing previous versions, and putting one back."""

from flask import Blueprint, render_template, request
from werkzeug import Response

from ruleloom import limits
from ruleloom.files import PreviousVersion, Source, find_version, previous_versions, restore_version
from ruleloom.files.folder import Refused
from ruleloom.i18n.message import Message
from ruleloom.web.request_context import download, folder, redirect_to, voice

pages = Blueprint("versions", __name__, url_prefix="/versions")


@pages.get("")
def page() -> str:
    name = request.args.get("file", "")
    versions = previous_versions(folder().path(name))[: limits.PAGE_VERSIONS]
    rows = [(folder().name(version.file), version) for version in versions if folder().owns(version.copy)]
    restored = request.args.get("restored")
    return render_template("versions.html", name=name, rows=rows, restored=restored, text=voice().text)


@pages.get("/download")
def copy() -> Response:
    version = _chosen()
    return download(Source(str(version.copy)).read_bytes(), version.file.name)


@pages.post("")
def restore() -> Response:
    version = _chosen()
    with folder().lock:
        restore_version(version)
    return redirect_to(".page", file=request.form.get("shown"), restored=folder().name(version.file))


def _chosen() -> PreviousVersion:
    version = find_version(folder().path(request.values["file"]), request.values["version"])
    if not (folder().owns(version.copy) and folder().owns(version.file)):
        raise Refused(Message("web.outside", path=request.values["file"]))
    return version
