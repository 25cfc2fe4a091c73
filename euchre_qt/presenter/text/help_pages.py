"""The chapters of How to play, from resources/help."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from importlib import resources

from engine.cards import Card


@dataclass(frozen=True)
class Section:
    heading: str
    text: str = ""  # paragraphs, with a blank line between them
    cards: str = ""  # `--` is a card face down
    captions: list[str] = field(default_factory=list)
    terms: dict[str, str] = field(default_factory=dict)

    @property
    def paragraphs(self) -> list[str]:
        return [" ".join(paragraph.split()) for paragraph in self.text.split("\n\n") if paragraph]

    @property
    def faces(self) -> tuple[Card | None, ...]:
        return tuple(None if text == "--" else Card(text) for text in self.cards.split())


@cache
def load_chapters() -> dict[str, list[Section]]:
    text = (resources.files("resources") / "help" / "how_to_play.toml").read_text("utf-8")
    return {
        title: [Section(**fields) for fields in sections] for title, sections in tomllib.loads(text).items()
    }


def find_section(heading: str) -> Section:
    return next(
        section for sections in load_chapters().values() for section in sections if section.heading == heading
    )
