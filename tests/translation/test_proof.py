from pypdf import PdfReader


def test_a_proof_has_both_texts_what_is_stale_and_both_cards(copy, run):
    copy.change_logic()
    assert run("text", "proof", copy.folder, "de", "--out", "proof.pdf")[0] == 0
    pages = [" ".join(page.extract_text().split()) for page in PdfReader("proof.pdf").pages]
    whole = " ".join(pages)
    for text in ("Take at most 3 pebbles", "Nimm höchstens 3 Stücke", "The logic of its rule has changed"):
        assert text in whole
    assert "Your turn" in pages[-2] and "Dein Zug" in pages[-2] and "Wertung" in pages[-1]
    assert run("text", "proof", copy.folder, "de", "--out", "proof.pdf")[0] == 2


def test_a_proof_page_keeps_text_as_text(copy, run, tmp_path):
    copy.translate({"aid.front": '"><script>alert(1)</script>'})
    assert run("text", "proof", copy.folder, "de", "--out", "proof.html")[0] == 0
    page = (tmp_path / "proof.html").read_text(encoding="utf-8")
    assert "<script" not in page and "&lt;script&gt;alert" in page and page.count("<iframe") == 2
