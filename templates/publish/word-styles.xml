{# Word's styles, in the game's colours. Lengths are in twentieths of a point. A style's id is its name without spaces. #}
{% macro type(points=none, colour=none, bold=false, italic=false) -%}
<w:rPr>{% if bold %}<w:b/>{% endif %}{% if italic %}<w:i/>{% endif %}
{% if colour %}<w:color w:val="{{ colours[colour] }}"/>{% endif %}
{% if points %}<w:sz w:val="{{ (points * 2)|int }}"/>{% endif %}</w:rPr>
{%- endmacro %}

{% macro line(side, kind, eighths, colour, space=0) -%}
<w:{{ side }} w:val="{{ kind }}" w:sz="{{ eighths }}" w:space="{{ space }}" w:color="{{ colours[colour] }}"/>
{%- endmacro %}

{% macro named(kind, name, own) -%}
<w:style w:type="{{ kind }}"{{ ' w:customStyle="1"'|safe if own }} w:styleId="{{ name|title|replace(' ', '') }}"><w:name w:val="{{ name }}"/>{{ caller() }}</w:style>
{%- endmacro %}

{# `own` is false for the styles that Word has built in. Other keywords go to `type`. #}
{% macro paragraph(name, before=0, after=100, own=true, keep=false, border="", indent=0, centred=false, outline=none) %}
{% set font = type(**kwargs) %}
{% call named("paragraph", name, own) %}
<w:basedOn w:val="Normal"/>{% if keep %}<w:next w:val="Normal"/>{% endif %}<w:qFormat/>
<w:pPr>
{% if keep %}<w:keepNext/><w:keepLines/>{% endif %}
{% if border %}<w:pBdr>{{ border }}</w:pBdr>{% endif %}
{% if outline is not none %}<w:tabs><w:tab w:val="right" w:pos="{{ width }}"/></w:tabs>{% endif %}{# for a rule's id #}
<w:spacing w:before="{{ before }}" w:after="{{ after }}"/>
{% if indent %}<w:ind w:left="{{ indent }}"/>{% endif %}
{% if centred %}<w:jc w:val="center"/>{% endif %}
{% if outline is not none %}<w:outlineLvl w:val="{{ outline }}"/>{% endif %}
</w:pPr>
{{ font }}
{% endcall %}
{% endmacro %}

{% macro character(name) %}{% set font = type(**kwargs) %}{% call named("character", name, true) %}{{ font }}{% endcall %}{% endmacro %}

{% macro table(name, borders="", fill=none, across=198, down=70) %}
{% call named("table", name, true) %}
<w:basedOn w:val="TableNormal"/>
<w:tblPr>
{% if borders %}<w:tblBorders>{{ borders }}</w:tblBorders>{% endif %}
<w:tblCellMar>{% for side, length in [("top", down), ("left", across), ("bottom", 0), ("right", across)] %}<w:{{ side }} w:w="{{ length }}" w:type="dxa"/>{% endfor %}</w:tblCellMar>
</w:tblPr>
{% if fill %}<w:tcPr><w:shd w:val="clear" w:color="auto" w:fill="{{ colours[fill] }}"/></w:tcPr>{% endif %}
{% endcall %}
{% endmacro %}

{% macro around(kind, eighths, colour) %}{% for side in ("top", "left", "bottom", "right") %}{{ line(side, kind, eighths, colour) }}{% endfor %}{% endmacro %}

<w:styles xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
<w:docDefaults>
  <w:rPrDefault><w:rPr>
    <w:rFonts w:hint="{{ hint }}" w:ascii="Calibri" w:hAnsi="Calibri" w:eastAsia="{{ font }}" w:cs="Arial"/>
    <w:sz w:val="21"/><w:lang w:val="{{ latin }}" w:eastAsia="{{ east_asian }}"/>
  </w:rPr></w:rPrDefault>
  <w:pPrDefault><w:pPr><w:spacing w:after="100"/></w:pPr></w:pPrDefault>
</w:docDefaults>
<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/><w:pPr><w:widowControl/></w:pPr></w:style>
<w:style w:type="character" w:default="1" w:styleId="DefaultParagraphFont"><w:name w:val="Default Paragraph Font"/></w:style>
<w:style w:type="table" w:default="1" w:styleId="TableNormal"><w:name w:val="Normal Table"/></w:style>

{{ paragraph("Title", own=false, keep=true, border=line("bottom", "single", 18, "heading", 3), points=28, colour="heading", bold=true) }}
{{ paragraph("Subtitle", own=false, keep=true, points=14, colour="heading") }}
{{ paragraph("heading 1", 360, own=false, keep=true, border=line("bottom", "single", 8, "heading", 1), outline=0, points=16, colour="heading", bold=true) }}
{% for level, points in [(2, 12.5), (3, 11), (4, 10.5)] %}
{{ paragraph("heading %d" % level, 200, 50, own=false, keep=true, outline=level - 1, points=points, colour="heading", bold=true) }}
{% endfor %}
{{ paragraph("toc 1", after=20, own=false, indent=200, colour="heading") }}
{{ paragraph("List Bullet", after=70, own=false) }}
{{ paragraph("List Number", after=70, own=false) }}
{{ paragraph("Quote", own=false, indent=397, colour="muted") }}
{{ paragraph("caption", own=false, centred=true, points=9, colour="muted") }}
{{ paragraph("Byline", bold=true) }}
{{ paragraph("Label", 80, 40, keep=true, bold=true) }}
{{ paragraph("Ruling", border=line("left", "dotted", 18, "heading", 6), indent=160) }}
{{ paragraph("Small Print", 60, points=8.5, colour="muted") }}
{{ paragraph("Picture", 40, 60, centred=true) }}
{{ paragraph("Picture Key", centred=true, points=8.5, colour="muted") }}
{{ paragraph("Arrow", after=0, centred=true, points=14, colour="heading", bold=true) }}
{{ paragraph("Table Text", after=50, points=10) }}
{{ paragraph("Table Name", after=50, points=10, bold=true) }}
{{ paragraph("Table Head", after=40, keep=true, points=9, colour="heading", bold=true) }}
{{ paragraph("Scale Head", after=0, keep=true, centred=true, points=9) }}
{{ paragraph("Scale Value", after=40, centred=true, points=13, colour="heading", bold=true) }}
{% call named("paragraph", "Gap", true) %}<w:basedOn w:val="Normal"/><w:pPr><w:spacing w:after="0" w:line="120" w:lineRule="exact"/></w:pPr>{{ type(2) }}{% endcall %}
{% call named("paragraph", "footer", false) %}<w:basedOn w:val="Normal"/><w:pPr><w:tabs><w:tab w:val="right" w:pos="{{ width }}"/></w:tabs></w:pPr>{{ type(8, "muted") }}{% endcall %}

{% call named("character", "Hyperlink", false) %}<w:rPr><w:color w:val="{{ colours.heading }}"/><w:u w:val="single"/></w:rPr>{% endcall %}
{{ character("Second Language", colour="muted") }}
{{ character("Tag", points=9, colour="heading") }}
{{ character("Scope", points=9, colour="heading") }}
{{ character("Aside", points=8.5, colour="muted") }}

{{ table("Layout", across=20, down=20) }}
{{ table("Rules Table", line("bottom", "single", 4, "line") + line("insideH", "single", 4, "line"), across=90, down=50) }}
{{ table("Scale", line("insideV", "single", 18, "paper"), "tint", across=30, down=30) }}
{{ table("Box example", around("single", 4, "line"), "tint") }}
{{ table("Box note", around("single", 4, "line"), "note") }}
{{ table("Box remark", line("left", "single", 18, "heading")) }}
{{ table("Box faq", line("left", "double", 8, "heading")) }}
{{ table("Box house", around("dashed", 10, "ink")) }}
</w:styles>
