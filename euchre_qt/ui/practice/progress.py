"""Renders the progress of rating the stored games."""

from euchre_qt.presenter.practice.display import BackfillProgress
from euchre_qt.ui.panels.controls import ControlButton, PressHandler
from euchre_qt.ui.widgets import Label, Panel, ProgressBar, create_column, create_row


class BackfillProgressView(Panel):
    def __init__(self, on_press: PressHandler) -> None:
        super().__init__(variant="row", margin=12)
        self._status_label = Label(wrap=True)
        self._progress_bar = ProgressBar("")
        self._button = ControlButton(on_press)
        layout = create_row(
            create_column(self._status_label, self._progress_bar, spacing=6), self._button, spacing=16
        )
        layout.setStretch(0, 1)
        self.body.addLayout(layout)

    def show_progress(self, progress: BackfillProgress | None) -> None:
        if progress:
            self._status_label.setText(progress.text)
            self._button.show_control(progress.button)
            self._progress_bar.setAccessibleName(progress.accessible_text)
            self._progress_bar.setRange(0, progress.total_count)
            self._progress_bar.setValue(progress.rated_count)
        self.setVisible(progress is not None)
