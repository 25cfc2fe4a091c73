"""The "Can't see the table?" page: network diagnostics and their advice."""

from contextlib import suppress
from threading import Thread

from PySide6.QtCore import Qt, Signal

from euchre_qt.presenter.text.diagnostics import format_advice, format_finding
from euchre_qt.ui import theme
from euchre_qt.ui.widgets import (
    Button,
    Label,
    Page,
    Panel,
    ProgressBar,
    TextBox,
    add_items,
    clear_layout,
    create_column,
    create_row,
)
from euchre_qt.ui.widgets.icons import create_icon
from net.discovery.diagnostics import run_diagnostics
from net.discovery.findings import Finding

_WORKAROUND_TEXT = (
    "You can join without the list. Ask the host to press Copy invite link and send it to you, or to read "
    "out the address and PIN in their lobby. Put either in the box on the start screen."
)


class DiagnosticsPage(Page):
    _checks_finished = Signal(object)  # list[Finding], or what the checks raised

    def __init__(self, interface: str | None, target: str = "") -> None:
        super().__init__("Can't see the table?", 760)
        self._interface = interface
        self._address_box = TextBox("The host's address", "The host's address, if you know it")
        self._address_box.setText(target)
        self._retry_button = Button("Check again", self._start_checks, "primary")
        self._address_box.returnPressed.connect(self._retry_button.click)
        self._progress_bar = ProgressBar("Checking")
        self._findings_layout = create_column(spacing=12)
        checks = Panel(
            "This PC's network",
            self._progress_bar,
            self._findings_layout,
            create_row(self._address_box, self._retry_button),
            margin=20,
        )
        add_items(
            self.body,
            Panel("The quick way round", Label(_WORKAROUND_TEXT, wrap=True), margin=20),
            checks,
            None,
        )
        self._checks_finished.connect(self._show_findings)
        self._start_checks()

    def _start_checks(self) -> None:
        self._retry_button.setEnabled(False)
        self._progress_bar.show()
        clear_layout(self._findings_layout)
        self._findings_layout.addWidget(Label("Checking. This takes a few seconds…", "muted"))
        Thread(
            target=self._run_checks, args=(self._address_box.sanitized_text,), name="diagnostics", daemon=True
        ).start()

    def _run_checks(self, target: str) -> None:
        result: list[Finding] | Exception
        try:
            result = run_diagnostics(self._interface, target)
        except Exception as error:
            result = error
        with suppress(RuntimeError):  # the page has been closed meanwhile
            self._checks_finished.emit(result)

    def _show_findings(self, result: list[Finding] | Exception) -> None:
        self._retry_button.setEnabled(True)
        self._progress_bar.hide()
        clear_layout(self._findings_layout)
        if isinstance(result, Exception):
            raise result
        for finding in result:
            icon_label = Label()
            status_icon = create_icon("good", theme.GOOD) if finding.is_ok else create_icon("bad", theme.BAD)
            icon_label.setPixmap(status_icon.pixmap(22, 22))
            icon_label.setAccessibleName("Fine" if finding.is_ok else "Problem")
            icon_label.setAlignment(Qt.AlignmentFlag.AlignTop)
            text_layout = create_column(Label(format_finding(finding), wrap=True), spacing=2)
            if advice := format_advice(finding):
                text_layout.addWidget(Label(advice, "muted", wrap=True))
            finding_row = create_row(icon_label, text_layout, spacing=12)
            finding_row.setStretch(1, 1)
            self._findings_layout.addLayout(finding_row)
