from ruleloom.files import previous_versions, rewrite_file
from ruleloom.web import create_app


def test_a_version_is_listed_downloaded_and_restored(tmp_path):
    path = tmp_path / "a.log"
    for text in ("whole game", "wiped"):
        rewrite_file(path, text)
    client = create_app(tmp_path).test_client()
    chosen = {"file": "a.log", "version": previous_versions(path)[0].id}
    for address in ("/versions", "/versions?file=a.log"):
        assert chosen["version"] in client.get(address).text
    assert client.get("/versions/download", query_string=chosen).text == "whole game"
    answer = client.post("/versions", data=chosen, headers={"Origin": "http://localhost"}, follow_redirects=True)
    assert "a.log is restored" in answer.text
    assert path.read_text() == "whole game"
    assert client.get("/versions?file=..").status_code == 403
