"""The How to play page: the chapters of resources/help, with card images."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from euchre_qt.graphics.style import DeckStyle
from euchre_qt.presenter.text.help_pages import Section, load_chapters
from euchre_qt.ui.widgets import Label, Page, Panel, Picker, add_items, clear_layout
from euchre_qt.ui.widgets.card_row import CardRow


class HelpPage(Page):
    def __init__(self, deck: DeckStyle, heading: str = "") -> None:
        """Open the chapter that contains the section named `heading`, with that section first."""
        super().__init__("How to play", 860)
        self._deck = deck
        self._chapters = {
            title: sorted(sections, key=lambda section: section.heading != heading)
            for title, sections in load_chapters().items()
        }
        initial_chapter = max(self._chapters, key=lambda title: self._chapters[title][0].heading == heading)
        tabs = Picker("Chapter", {title: title for title in self._chapters}, initial_chapter)
        tabs.value_selected.connect(self._show_chapter)
        self.above_body.addWidget(tabs)
        self._show_chapter(initial_chapter)

    def _show_chapter(self, title: str) -> None:
        clear_layout(self.body)
        add_items(self.body, *map(self._create_section_panel, self._chapters[title]), None)
        assert self.scroll_area
        self.scroll_area.verticalScrollBar().setValue(0)

    def _create_section_panel(self, section: Section) -> Panel:
        panel = Panel(section.heading, *(Label(text, wrap=True) for text in section.paragraphs), margin=22)
        if section.cards:
            panel.body.addWidget(CardRow(section.faces, self._deck, section.captions))
        if section.terms:
            grid = QGridLayout()
            grid.setHorizontalSpacing(20)
            grid.setColumnStretch(1, 1)
            for row_index, (term, meaning) in enumerate(section.terms.items()):
                grid.addWidget(Label(term, "accent"), row_index, 0, Qt.AlignmentFlag.AlignTop)
                grid.addWidget(Label(meaning, wrap=True), row_index, 1)
            panel.body.addLayout(grid)
        return panel
