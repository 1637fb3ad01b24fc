from ruleloom.i18n.chinese import simplified


def test_simplified_chinese_keeps_no_form_that_only_taiwan_uses():
    assert simplified("牠們、妳和祂瞇著眼，寫著名字，很著名") == "它们、你和他眯着眼，写着名字，很著名"
