"""The stack of a front end's open screens."""

from collections.abc import Callable
from typing import Generic, TypeVar

Screen = TypeVar("Screen")


class NavigationStack(Generic[Screen]):
    """`on_close` receives each removed screen, topmost first. `on_change` follows each push or removal."""

    def __init__(self, on_close: Callable[[Screen], object], on_change: Callable[[], object]) -> None:
        self._on_close = on_close
        self._on_change = on_change
        self.screens: list[Screen] = []  # the visible screen is last

    @property
    def top_screen(self) -> Screen:
        return self.screens[-1]

    def push_screen(self, screen: Screen) -> None:
        self.screens.append(screen)
        self._on_change()

    def remove_screen(self, screen: Screen) -> None:
        """Remove `screen` and every screen above it."""
        while screen in self.screens:
            self._on_close(self.screens.pop())
        self._on_change()

    def pop_until(self, is_target: Callable[[Screen], bool]) -> None:
        """Remove screens until `is_target` is true of the top one."""
        while not is_target(self.top_screen):
            self.remove_screen(self.top_screen)
