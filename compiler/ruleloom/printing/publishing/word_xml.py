"""The parts of a Word file that python-docx has no calls for. Word insists on the order of an element's children."""

from collections.abc import Iterable, Sequence
from typing import Any

from babel.core import get_global
from docx.document import Document as WordDocument
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import qn
from docx.shape import InlineShape
from docx.shared import Mm
from docx.table import Table, _Cell, _Row
from docx.text.paragraph import Paragraph as WordParagraph
from docx.text.run import Run as WordRun
from PIL.ImageColor import getrgb

from ruleloom.printing.document import Document
from ruleloom.templating import jinja_environment

# For each East Asian language, Word's tag and a font that Word has on both Windows and macOS.
_EAST_ASIAN = {
    "zh-Hans": ("zh-CN", "Microsoft YaHei"),
    "zh-CN": ("zh-CN", "Microsoft YaHei"),
    "zh": ("zh-TW", "Microsoft JhengHei"),
    "ja": ("ja-JP", "Yu Gothic"),
    "ko": ("ko-KR", "Malgun Gothic"),
}
_TEMPLATES = jinja_environment("publish")


def _element(tag: str, **attributes: object) -> Any:
    return OxmlElement(f"w:{tag}", {qn(f"w:{name}"): str(value) for name, value in attributes.items()})


def hex_digits(colour: str) -> str:
    return bytes(getrgb(colour)[:3]).hex().upper()


def _east_asian(language: str) -> tuple[str, str] | None:
    return next((pair for tag, pair in _EAST_ASIAN.items() if f"{language}-".startswith(f"{tag}-")), None)


def _with_region(language: str) -> str:
    """Word's spelling checkers go by region, so "de" is given as "de-DE"."""
    usual = get_global("likely_subtags").get(language)  # such as de_Latn_DE
    return f"{language}-{usual.rpartition('_')[2]}" if usual else language


def _from_template(name: str, document: Document, **values: object) -> Any:
    colours = {use: hex_digits(colour) for use, colour in document.palette.items()}
    return parse_xml(_TEMPLATES.get_template(name).render(colours=colours, **values))


def set_up(file: WordDocument, document: Document, width: float) -> None:
    """Replace the styles of python-docx's blank file with ours, in the document's colours and languages."""
    first = document.languages[0]
    tag, font = next(filter(None, map(_east_asian, document.languages)), _EAST_ASIAN["zh"])
    # The hint says which font has the marks that both scripts share, such as quotes and dashes.
    latin, hint = ("en-US", "eastAsia") if _east_asian(first) else (_with_region(first), "default")
    values = {"latin": latin, "hint": hint, "east_asian": tag, "font": font, "width": Mm(width).twips}
    file.styles.element[:] = _from_template("word-styles.xml", document, **values)
    file.part.numbering_part.element[:] = []
    settings = file.settings.element
    settings.find(qn("w:themeFontLang")).set(qn("w:eastAsia"), tag)
    settings.xpath(".//w:compatSetting[@w:name='compatibilityMode']")[0].set(qn("w:val"), "15")
    for part in (file.part, file.part.package):  # the blank file's thumbnail, and its second copy of the styles
        for id, relation in list(part.rels.items()):
            if relation.reltype.endswith(("/thumbnail", "/stylesWithEffects")):
                del part.rels[id]


def set_style(styled: WordParagraph | WordRun, name: str) -> None:
    """By its id, which is its name without spaces. python-docx would search all the styles twice for each use."""
    styled._element.style = name.title().replace(" ", "")


def set_language(run: WordRun, language: str) -> None:
    """Call it last, as the language comes after a run's other properties."""
    properties = run._r.get_or_add_rPr()
    fonts = properties.get_or_add_rFonts()
    if east_asian := _east_asian(language):
        fonts.attrib.update({qn("w:eastAsia"): east_asian[1], qn("w:hint"): "eastAsia"})
        properties.append(_element("lang", eastAsia=east_asian[0]))
    else:
        fonts.set(qn("w:hint"), "default")
        properties.append(_element("lang", val=_with_region(language)))


def shade(shaded: WordRun | _Cell, colour: str) -> None:
    properties = shaded._r.get_or_add_rPr() if isinstance(shaded, WordRun) else shaded._tc.get_or_add_tcPr()
    properties.append(_element("shd", val="clear", color="auto", fill=hex_digits(colour)))


def lower(run: WordRun) -> None:
    """Let an icon hang below the baseline, as a letter's tail does."""
    run._r.get_or_add_rPr().append(_element("position", val=-4))


def describe(shape: InlineShape, description: str) -> None:
    """Give a picture its description, and no space around it: LibreOffice would assume 3 mm."""
    shape._inline.docPr.set("descr", description)
    shape._inline.attrib.update(dict.fromkeys(("distT", "distB", "distL", "distR"), "0"))


def add_bookmark(paragraph: WordParagraph, number: int) -> None:
    paragraph._p.insert(1, _element("bookmarkStart", id=number, name=f"chapter_{number}"))
    paragraph._p.append(_element("bookmarkEnd", id=number))


def link_to_bookmark(run: WordRun, number: int) -> None:
    _wrap(run, _element("hyperlink", anchor=f"chapter_{number}"))


def link_to_address(run: WordRun, address: str) -> None:
    id = run.part.relate_to(address, RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
    _wrap(run, OxmlElement("w:hyperlink", {qn("r:id"): id}))


def _wrap(run: WordRun, wrapper: Any) -> None:
    run._r.addprevious(wrapper)
    wrapper.append(run._r)


def _field_runs(*parts: str) -> list[Any]:
    """The runs that mark a field: "begin", its instruction, "separate" before its last value, and "end"."""
    runs = []
    for part in parts:
        if part in ("begin", "separate", "end"):
            child = _element("fldChar", fldCharType=part)
        else:
            child = _element("instrText")
            child.text = part
        runs.append(_element("r"))
        runs[-1].append(child)
    return runs


def add_page_number(paragraph: WordParagraph) -> None:
    paragraph._p.extend(_field_runs("begin", "PAGE", "end"))


def make_contents_field(lines: Sequence[WordParagraph]) -> None:
    """Make these lines a table of contents that Word can update. It has links, as we cannot know Word's pages."""
    lines[0]._p[1:1] = _field_runs("begin", r'TOC \o "1-1" \h \n', "separate")
    lines[-1]._p.extend(_field_runs("end"))


def new_list(file: WordDocument, document: Document, start: int | None, depth: int) -> int:
    """Define a list that counts from `start`, or else has bullets, and return its id."""
    numbering = file.part.numbering_part.element
    id = len(numbering) // 2
    numbering.insert(id, _from_template("word-list.xml", document, id=id, start=start, depth=depth))
    return int(numbering.add_num(id).numId)


def put_in_list(paragraph: WordParagraph, list_id: int, depth: int) -> None:
    numbering = paragraph._p.get_or_add_pPr().get_or_add_numPr()
    numbering.get_or_add_ilvl().val = min(depth, 8)
    numbering.get_or_add_numId().val = list_id


def prepare_table(table: Table, width: float, whole_rows: bool) -> None:
    """Fix the table's width, empty its cells, and put a thin paragraph after it, or Word would join it to the next."""
    element = table._tbl
    element.tblPr.find(qn("w:tblW")).attrib.update({qn("w:type"): "dxa", qn("w:w"): str(Mm(width).twips)})
    for row in element.tr_lst:
        if whole_rows:
            row.get_or_add_trPr().append(_element("cantSplit"))
        for cell in row.tc_lst:
            cell.remove(cell.p_lst[0])
    after = element.getnext()
    if after is None or after.tag != qn("w:p"):  # inside a cell, python-docx has added one
        element.addnext(after := _element("p"))
    after.style = "Gap"


def repeat_on_each_page(row: _Row) -> None:
    row._tr.get_or_add_trPr().append(_element("tblHeader"))


def close_cells(cells: Iterable[_Cell]) -> None:
    """A cell must hold a paragraph."""
    for cell in cells:
        if not cell.paragraphs:
            set_style(cell.add_paragraph(), "Gap")
