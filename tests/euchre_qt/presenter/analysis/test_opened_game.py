import json

from euchre_qt.presenter.analysis.opened_game import export_game, from_game_file
from tests.engine.egn.files import build_deal, build_document


def test_export_of_opened_file_preserves_metadata(tmp_path):
    expected = {"gameId": "final", "date": "2026-05-30T03:51", "description": "Table 3\nThe final"}
    path = tmp_path / "game.egn"
    path.write_text(json.dumps(build_document(build_deal(), metadata=expected)), "utf-8")
    export_game(from_game_file(path), [], path)
    metadata = json.loads(path.read_text("utf-8"))["metadata"]
    assert {key: metadata.get(key) for key in expected} == expected
