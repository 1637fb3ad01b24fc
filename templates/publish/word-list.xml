{# One list's numbering. It counts from `start`, or has bullets if there is none. #}
<w:abstractNum xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" w:abstractNumId="{{ id }}">
<w:multiLevelType w:val="hybridMultilevel"/>
{% for level in range([depth, 8]|min + 1) %}
<w:lvl w:ilvl="{{ level }}">
  <w:start w:val="{{ 1 if start is none else start }}"/>
  <w:numFmt w:val="{{ 'bullet' if start is none else 'decimal' }}"/>
  <w:lvlText w:val="{{ '•' if start is none else '%' ~ (level + 1) ~ '.' }}"/>
  <w:lvlJc w:val="left"/>
  <w:pPr><w:ind w:left="{{ 397 * (level + 1) }}" w:hanging="397"/></w:pPr>
  <w:rPr><w:b/><w:color w:val="{{ colours.heading }}"/></w:rPr>
</w:lvl>
{% endfor %}
</w:abstractNum>
