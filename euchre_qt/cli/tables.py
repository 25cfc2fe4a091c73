"""`euchre-qt tables`: list the tables on the network."""

import asyncio
import json
from argparse import ArgumentParser, Namespace

from engine.errors import EuchreError
from euchre_qt.cli import options
from euchre_qt.session.background import run_in_background
from net.discovery.browser import TableBrowser
from net.discovery.listing import TableListing

_BROWSE_SECONDS = 2.5  # mDNS repeats its query after 1 s, and a responder may delay by another 1 s


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print a JSON list")
    parser.add_argument("--watch", action="store_true", help="keep listing, at each change")
    options.add_interface_argument(parser)


def _to_json(listings: list[TableListing]) -> list[dict[str, object]]:
    fields = ("name", "addresses", "port", "open_seats", "needs_pin")
    return [{field: getattr(listing, field) for field in fields} for listing in listings]


def _format_listings(listings: list[TableListing]) -> str:
    lines = [
        f"{listing.name}  {listing.address}  open seats: "
        f"{listing.open_seats}{'  needs a PIN' if listing.needs_pin else ''}"
        for listing in listings
    ]
    return "\n".join(lines) or "No tables were found. If someone is hosting, euchre-qt doctor can say why."


def _watch_tables(args: Namespace) -> int:
    def print_listings(listings: list[TableListing]) -> None:
        event = {"event": "tables", "tables": _to_json(listings)}
        print(json.dumps(event) if args.json else _format_listings(listings) + "\n", flush=True)

    async def print_changes() -> None:
        listing_queue: asyncio.Queue[list[TableListing]] = asyncio.Queue()
        async with run_in_background(TableBrowser(args.interface, listing_queue.put_nowait).run_forever()):
            while True:
                print_listings(await listing_queue.get())  # here, so that a closed pipe ends the command

    if args.json:
        print_listings([])
    asyncio.run(print_changes())
    return 0


def run_command(args: Namespace) -> int:
    if args.watch:
        return _watch_tables(args)
    browser = TableBrowser(args.interface)
    listings = asyncio.run(browser.browse_for(_BROWSE_SECONDS))
    if error_message := browser.discovery.error_message:
        raise EuchreError(
            f"Tables cannot be listed, as mDNS would not start ({error_message}). Try euchre-qt doctor."
        )
    print(json.dumps(_to_json(listings)) if args.json else _format_listings(listings))
    return 0
