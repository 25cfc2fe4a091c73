"""All storage access of the record book's presenters."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from euchre_qt.session.config import SessionConfig
from euchre_qt.session.memberships import build_resume_config
from euchre_qt.storage import csv_export, evenings, games, people, xlsx_export
from euchre_qt.storage.statistics import Statistics, load_statistics
from net.protocol.evening import GameResult
from net.protocol.options import Levels


@dataclass(frozen=True)
class HistoryRepository:
    """Every method raises StorageError if the database cannot be used."""

    data_dir: Path

    def list_games(self, before_id: int | None, limit: int) -> list[games.GameEntry]:
        return games.list_games(self.data_dir, before_id, limit)

    def load_game(self, game_number: int) -> games.StoredGame:
        return games.load_game(self.data_dir, game_number)

    def delete_game(self, game_number: int) -> None:
        games.delete_game(self.data_dir, game_number)

    def build_resume_config(self, game_number: int, levels: Levels) -> SessionConfig:
        return build_resume_config(self.data_dir, game_number, levels)

    def load_statistics(self) -> Statistics:
        return load_statistics(self.data_dir)

    def load_evenings(self) -> evenings.EveningHistory:
        return evenings.load_evenings(self.data_dir)

    def load_results(self, evening_id: str) -> list[tuple[datetime, GameResult]]:
        return evenings.load_results(self.data_dir, evening_id)

    def delete_evening(self, evening_id: str) -> None:
        evenings.delete_evening(self.data_dir, evening_id)

    def merge_people(self, source_key: str, target_key: str) -> None:
        people.merge_people(self.data_dir, source_key, target_key)

    def separate_person(self, key: str) -> None:
        people.separate_person(self.data_dir, key)

    def save_spreadsheet(self, path: Path, columns: tuple[str, ...], rows: csv_export.Rows) -> None:
        save_file = csv_export.save_csv if path.suffix.lower() == ".csv" else xlsx_export.save_xlsx
        save_file(path, columns, rows)
