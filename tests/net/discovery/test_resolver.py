import asyncio
from types import SimpleNamespace

import pytest

from net.discovery import resolver
from net.discovery.listing import TableListing
from net.protocol.invite import Invite, Target

OTHER_LISTING, OWN_LISTING = (
    TableListing(name, ("127.0.0.1",), port, 1, True, str(Invite(("127.0.0.1",), port, "a" * 64)), name)
    for name, port in (("neighbour's", 1), ("own", 2))
)


@pytest.mark.parametrize(("listed_later", "expected"), [([OWN_LISTING], OWN_LISTING), ([], OTHER_LISTING)])
def test_empty_target_resolves_to_other_table_only_without_own_table(monkeypatch, listed_later, expected):
    async def connect_to_invite(invite, _interface):
        return SimpleNamespace(port=invite.port)

    async def resolve_empty_target():
        browser = SimpleNamespace(
            listings=[OTHER_LISTING], discovery=SimpleNamespace(get_endpoints=lambda _: ())
        )
        asyncio.get_running_loop().call_later(0.1, browser.listings.extend, listed_later)
        return await resolver.resolve_target(
            Target(), browser, None, SimpleNamespace(room_id="own", endpoints=())
        )

    monkeypatch.setattr(resolver, "connect_to_invite", connect_to_invite)
    monkeypatch.setattr(resolver, "LOOKUP_TIMEOUT_SECONDS", 0.5)
    monkeypatch.setattr(resolver, "_SETTLE_SECONDS", 0)
    assert asyncio.run(resolve_empty_target()).port == expected.port
