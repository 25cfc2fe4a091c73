"""`euchre-qt bot LEVEL`: answer each decision on standard input with one line."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from functools import partial

from engine.bots.protocol import MAX_LINE_BYTES, BadRequestError, BotRequest, choose_response, parse_request
from engine.errors import EuchreError
from euchre_qt.cli.options import LEVEL_CHOICES_TEXT, parse_level


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("level", type=parse_level, metavar="LEVEL", help=LEVEL_CHOICES_TEXT)


def read_requests() -> Iterator[BotRequest]:
    """Yield each request on standard input as soon as its line is complete."""
    lines = iter(partial(sys.stdin.buffer.readline, MAX_LINE_BYTES + 1), b"")
    for line_number, line in enumerate(lines, start=1):
        try:
            request = _parse_line(line)
        except EuchreError as error:
            raise BadRequestError(f"Line {line_number}: {error}") from None
        if request:
            yield request


def run_command(args: Namespace) -> int:
    for request in read_requests():
        print(choose_response(args.level, request), flush=True)
    return 0


def _parse_line(line: bytes) -> BotRequest | None:
    if len(line) > MAX_LINE_BYTES:
        raise BadRequestError(f"It is longer than {MAX_LINE_BYTES} bytes.")
    try:
        text = line.decode("utf-8-sig").strip()
    except UnicodeDecodeError:
        raise BadRequestError("It is not UTF-8 text.") from None
    return parse_request(text) if text else None
