"""The editor of house rules and the turn clock, generated from the engine's table of options."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from engine.errors import RuleConflictError
from engine.rules import (
    FARMERS_HAND_DESCRIPTIONS,
    OPTIONS,
    PRESETS,
    STANDARD,
    RuleOption,
    Rules,
    describe_rules,
)
from euchre_qt.presenter.settings.table_options import build_clock_labels
from euchre_qt.ui import theme
from euchre_qt.ui.preferences import Preferences
from euchre_qt.ui.widgets import (
    Button,
    Label,
    Panel,
    Picker,
    Switch,
    TextBox,
    add_items,
    clear_layout,
    create_column,
    create_row,
    create_setting_row,
    show_confirmation,
    show_text_prompt,
    update_tab_order,
)
from euchre_qt.ui.widgets.stepper import Stepper
from net.protocol.options import TableOptions

_COMMON_OPTION_COUNT = 6
_MAX_RULE_SET_NAME_LENGTH = 24
_RULE_SETS_PER_ROW = 4


def _create_control(option: RuleOption) -> Switch | Picker | Stepper:
    labels = {value: text.replace("_", " ").capitalize() for text, value in option.values.items()}
    if isinstance(next(iter(labels)), bool):
        return Switch(option.title)
    return Stepper(option.title, labels) if option.allowed else Picker(option.title, labels)


def with_rule(rules: Rules, name: str, value: object) -> Rules:
    """Return `rules` with `name` set to `value`. Setting `target` or `deals` clears the other."""
    changes: dict[str, Any] = {name: value}
    if name == "deals":
        changes["target"] = None if value else rules.target or STANDARD.target
    elif name == "target":
        changes["deals"] = None
    return replace(rules, **changes)


def _format_rule_conflict(error: RuleConflictError) -> str:
    """Format `error` with option titles instead of the engine's command-line names."""
    return str(
        RuleConflictError(OPTIONS[error.first_rule].title, OPTIONS[error.second_rule].title, error.reason)
    )


class RulesEditor(QWidget):
    changed = Signal(object)  # TableOptions

    def __init__(self, preferences: Preferences, options: TableOptions) -> None:
        super().__init__()
        self._preferences = preferences
        self.options = options
        self._rule_set_grid = QGridLayout()
        self._rule_set_grid.setSpacing(4)
        self._rule_set_buttons: dict[str, Button] = {}
        self._selected_rule_set = ""
        self._save_button = Button("Save these rules…", self._show_save_prompt, "link")
        self._delete_button = Button("Delete", self._confirm_delete, "link")
        layout = create_column(
            self._rule_set_grid, create_row(None, self._delete_button, self._save_button), spacing=4
        )

        self._controls = {name: _create_control(option) for name, option in OPTIONS.items()}
        self._note_labels = {name: Label(role="accent", wrap=True) for name in OPTIONS}
        self._clock_stepper = Stepper("Turn clock", build_clock_labels(options.clock))
        self._clock_stepper.value_selected.connect(
            lambda clock: self._set_options(replace(self.options, clock=clock))
        )
        for index, (name, option) in enumerate(OPTIONS.items()):
            if index == _COMMON_OPTION_COUNT:
                clock = create_setting_row(
                    "Turn clock", "When the time is up, a bot plays that turn.", self._clock_stepper
                )
                add_items(layout, Panel("", clock, variant="row", margin=10))
                layout.addSpacing(10)
                add_items(layout, Label("Less common", "heading"))
            control = self._controls[name]
            (control.clicked if isinstance(control, Switch) else control.value_selected).connect(
                lambda value, name=name: self._change_rule(name, value)
            )
            setting_row = create_setting_row(option.title, option.summary, control)
            add_items(layout, Panel("", setting_row, self._note_labels[name], variant="row", margin=10))
        self.setLayout(layout)
        self._rebuild_rule_set_buttons()

    def _change_rule(self, name: str, value: object) -> None:
        try:
            self._set_rules(with_rule(self.options.rules, name, value))
        except RuleConflictError as error:
            self._refresh_controls({name: _format_rule_conflict(error)})

    def _set_rules(self, rules: Rules, set_name: str = "") -> None:
        self._selected_rule_set = set_name
        self._set_options(replace(self.options, rules=rules))

    def _set_options(self, options: TableOptions) -> None:
        previous_options = self.options
        self.options = options
        self._refresh_controls()
        if options != previous_options:
            self.changed.emit(options)

    @property
    def _rule_sets(self) -> dict[str, Rules]:
        return {**PRESETS, **self._preferences.settings.saved_rules}

    def _refresh_controls(self, errors: dict[str, str] | None = None) -> None:
        rules = self.options.rules
        notes = errors or {}
        if rules.deals:
            notes["target"] = f"Not used while the number of hands is fixed at {rules.deals}."
        if rules.farmers_hand in FARMERS_HAND_DESCRIPTIONS:
            notes["farmers_hand"] = FARMERS_HAND_DESCRIPTIONS[rules.farmers_hand]
        for name, control in self._controls.items():
            value = getattr(rules, name)
            if isinstance(control, Switch):
                control.setChecked(value)
            else:
                control.set_value(value)
            self._note_labels[name].setText(notes.get(name, ""))
            self._note_labels[name].setVisible(name in notes)
        self._clock_stepper.set_value(self.options.clock)
        matching_names = [name for name, rule_set in self._rule_sets.items() if rule_set == rules]
        if self._selected_rule_set not in matching_names:
            self._selected_rule_set = matching_names[-1] if matching_names else ""
        for name, button in self._rule_set_buttons.items():
            button.setChecked(name == self._selected_rule_set)
        self._delete_button.setVisible(self._selected_rule_set in self._preferences.settings.saved_rules)

    def _rebuild_rule_set_buttons(self) -> None:
        clear_layout(self._rule_set_grid)
        self._rule_set_buttons = {}
        for index, (name, rules) in enumerate(self._rule_sets.items()):
            button = Button("", partial(self._set_rules, rules, name))
            button.setText(
                button.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, theme.scale_length(130))
            )
            button.setAccessibleName(name)
            button.setAccessibleDescription(" ".join(describe_rules(rules)))
            button.setToolTip("\n".join(describe_rules(rules)))
            button.setCheckable(True)
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            self._rule_set_grid.addWidget(button, *divmod(index, _RULE_SETS_PER_ROW))
            self._rule_set_buttons[name] = button
        self._refresh_controls()
        update_tab_order(self)

    def _show_save_prompt(self) -> None:
        def is_name_available(name: str) -> bool:
            return bool(name) and name.casefold() not in map(str.casefold, self._rule_sets)

        text_box = TextBox("Name for these rules", "Grandma's rules", _MAX_RULE_SET_NAME_LENGTH)
        text = "They will be offered beside the presets. Choose a name that is not there yet."
        show_text_prompt(
            self, "Save these rules", text, text_box, "Save", self._save_rule_set, is_name_available
        )

    def _save_rule_set(self, name: str) -> None:
        self._selected_rule_set = name
        self._store_rule_sets({**self._preferences.settings.saved_rules, name: self.options.rules})

    def _confirm_delete(self) -> None:
        saved = self._preferences.settings.saved_rules
        remaining = {name: rules for name, rules in saved.items() if name != self._selected_rule_set}
        text = "The name goes from the list. The rules now in use stay as they are."
        show_confirmation(
            self,
            f"Delete {self._selected_rule_set}?",
            text,
            "Delete",
            lambda: self._store_rule_sets(remaining),
        )

    def _store_rule_sets(self, saved_rules: dict[str, Rules]) -> None:
        self._preferences.update_settings(saved_rules=saved_rules)
        self._rebuild_rule_set_buttons()
