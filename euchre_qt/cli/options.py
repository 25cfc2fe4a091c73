"""Options and argument parsers that several commands share."""

import os
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from enum import StrEnum
from ipaddress import ip_address
from typing import TypeVar

from engine.bots import Level
from engine.rules import OPTIONS
from engine.text import sanitize_text
from net.protocol.names import is_blank_name

Choice = TypeVar("Choice", bound=StrEnum)


def make_enum_parser(choices: type[Choice]) -> Callable[[str], Choice]:
    def parse_value(text: str) -> Choice:
        try:
            return choices(text.strip().lower())
        except ValueError:
            raise ArgumentTypeError(f"{text!r} is not one of: {', '.join(choices)}") from None

    return parse_value


def format_choices(choices: type[StrEnum]) -> str:
    *others, last = choices
    return f"{', '.join(others)} or {last}"


parse_level = make_enum_parser(Level)
LEVEL_CHOICES_TEXT = format_choices(Level)


def make_integer_parser(minimum: int, maximum: int) -> Callable[[str], int]:
    def parse_value(text: str) -> int:
        if not (text.strip().isdecimal() and len(text) < 30 and minimum <= int(text) <= maximum):
            raise ArgumentTypeError(f"{text!r} is not a whole number from {minimum} to {maximum}")
        return int(text)

    return parse_value


def make_name_parser(max_length: int) -> Callable[[str], str]:
    def parse_value(text: str) -> str:
        if is_blank_name(text) or not 0 < len(sanitize_text(text)) <= max_length:
            raise ArgumentTypeError(f"a name must have 1 to {max_length} characters, and cannot be blank")
        return sanitize_text(text)

    return parse_value


def _parse_interface(text: str) -> str:
    try:
        return str(ip_address(text.strip()))
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not an IP address, such as 192.168.1.20") from None


def add_rule_argument(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--rule",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help=f"a house rule; may be repeated. Names: {', '.join(OPTIONS)}",
    )


def add_interface_argument(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--interface",
        type=_parse_interface,
        metavar="ADDRESS",
        default=os.environ.get("EUCHRE_QT_INTERFACE") or None,
        help="use that local address alone (also EUCHRE_QT_INTERFACE)",
    )
