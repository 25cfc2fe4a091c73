import json
import sqlite3
from contextlib import closing

import pytest

from euchre_qt.storage.database import get_database_path
from euchre_qt.storage.files import CorruptDataError
from euchre_qt.storage.migrations import format_2
from euchre_qt.storage.tables import list_saved_row_ids, load_table
from net.protocol.room import Stage
from tests.euchre_qt.storage.samples import copy_sample_directory


def read_solo_table(data_dir):
    with closing(sqlite3.connect(get_database_path(data_dir))) as db:
        return json.loads(db.execute("SELECT state FROM tables WHERE solo").fetchone()[0])


def write_solo_table(data_dir, state):
    with closing(sqlite3.connect(get_database_path(data_dir))) as db, db:
        db.execute("UPDATE tables SET state = ? WHERE solo", (json.dumps(state),))


def read_seat_file(data_dir):
    return json.loads(next((data_dir / "seats").iterdir()).read_bytes())


def list_keys(document):
    room = document["room"]
    parts = (document, room, room["members"][0], room["seating"][0], document["evening"])
    return [set(part) - {"format"} for part in parts]


@pytest.mark.parametrize(
    ("read_document", "migrate"),
    [(read_solo_table, format_2.migrate_table), (read_seat_file, format_2.migrate_seat_file)],
)
def test_format_2_migration_produces_the_keys_that_format_2_stored(tmp_path, read_document, migrate):
    old = read_document(copy_sample_directory(1, tmp_path / "old"))
    expected = read_document(copy_sample_directory(2, tmp_path / "expected"))
    assert list_keys(migrate(old)) == list_keys(expected)


def test_migration_marks_a_finished_format_1_game_as_over(tmp_path):
    data_dir = copy_sample_directory(1, tmp_path / "pc")
    state = read_solo_table(data_dir)
    state["record"]["deals"].pop()
    state["record"]["starting_score"] = [9, 0]
    write_solo_table(data_dir, state)
    stages = [
        load_table(data_dir, list_saved_row_ids(data_dir, solo)[0]).room.tables[0].stage
        for solo in (True, False)
    ]
    assert stages == [Stage.OVER, Stage.PLAYING]


def test_migration_leaves_a_malformed_table_unchanged(tmp_path):
    data_dir = copy_sample_directory(1, tmp_path / "pc")
    write_solo_table(data_dir, {"seats": 3})
    with pytest.raises(CorruptDataError):
        load_table(data_dir, list_saved_row_ids(data_dir, solo=True)[0])
    assert read_solo_table(data_dir) == {"seats": 3}
