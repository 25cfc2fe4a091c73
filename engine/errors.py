"""Exceptions whose messages are displayed to players."""


class EuchreError(Exception):
    """Base class for invalid input from a player or a file. The message names the cause."""


class RuleError(EuchreError):
    """A house rule is unknown, out of range, or conflicts with another."""


class RuleConflictError(RuleError):
    def __init__(self, first_rule: str, second_rule: str, reason: str) -> None:
        super().__init__(first_rule, second_rule, reason)
        self.first_rule = first_rule
        self.second_rule = second_rule
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.first_rule} cannot be played with {self.second_rule}: {self.reason}"


class IllegalActionError(EuchreError):
    """The rules do not allow the action in the current state."""
