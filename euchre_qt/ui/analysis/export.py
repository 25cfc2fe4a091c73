"""The progress dialog of an export."""

from euchre_qt.presenter.analysis.export import ExportDisplay, ExportPresenter
from euchre_qt.ui.navigation import Navigator
from euchre_qt.ui.screen_runner import attach_presenter
from euchre_qt.ui.widgets import Label, ProgressBar, Sheet, add_items


class ExportSheet(Sheet):
    def __init__(self, navigator: Navigator, presenter: ExportPresenter) -> None:
        display = presenter.display
        super().__init__(navigator.top_screen, display.title)
        self._progress_bar = ProgressBar("Reviewing")
        add_items(self.body, Label(display.text, wrap=True), self._progress_bar)
        self.open_sheet(self.add_button(display.cancel.label))
        attach_presenter(navigator, self, presenter, self._show_display).update_screen()

    def _show_display(self, display: ExportDisplay) -> None:
        self._progress_bar.setRange(0, display.progress.total_count)
        self._progress_bar.setValue(display.progress.evaluated_count)
