import csv
import json

from tools.drivers.stored_data import store_evening


def test_family_prints_table_and_writes_csv(run_cli, run_cli_checked, data_dir, tmp_path):
    assert run_cli_checked("family") == ["No evening has been played yet."]
    store_evening(data_dir, "a", ("=cmd", 'Zoë "Z", Jr', "Otto", "June"), table_name="-table")
    assert run_cli_checked("family")[1].split() == ["=cmd", "1", "1", "1", "10", "1", "2"]
    assert json.loads(*run_cli_checked("family --json"))[1]["name"] == 'Zoë "Z", Jr'
    run_cli_checked("family --by-evening --csv", tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [(row["Name"], row["Table"], row["Points"]) for row in csv.DictReader(file)]
    assert rows == [("'=cmd", "'-table", "10"), ('Zoë "Z", Jr', "'-table", "4")]
    status, _, message = run_cli("family", "--csv", tmp_path)
    assert status == 1
    assert "could not be saved" in message
