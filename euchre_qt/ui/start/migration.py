"""The screen shown during a database migration, which can take many seconds."""

from contextlib import suppress
from pathlib import Path

from engine.errors import EuchreError
from euchre_qt.storage.database import open_database
from euchre_qt.tasks.runner import Task
from euchre_qt.ui.task_runner import create_task_runner
from euchre_qt.ui.widgets import Label, Panel, ProgressBar, Screen, create_centred_layout, create_column

_TITLE = "Updating your record book…"


def _migrate_database(data_dir: Path) -> None:
    with suppress(EuchreError):  # the next screen that opens the database reports the error
        open_database(data_dir).close()


class MigrationScreen(Screen):
    """It has no Back button, because every other screen would block on the same database."""

    def __init__(self, data_dir: Path) -> None:
        super().__init__()
        self.setAccessibleName(_TITLE)
        text = Label("This version keeps more about each game. It happens only once.", wrap=True)
        self.setLayout(
            create_centred_layout(
                create_column(None, Panel(_TITLE, ProgressBar(_TITLE), text, margin=22), None), 420
            )
        )
        task = Task(_migrate_database, (data_dir,), use_thread=True)
        create_task_runner(self).start_task(task, lambda result: self.back.emit(), self.back.emit)
