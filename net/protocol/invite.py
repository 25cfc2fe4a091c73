"""Formats invite links, and parses the Join box's text: a link, an address or a name."""

import re
import unicodedata
from dataclasses import dataclass
from urllib.parse import unquote, urlencode

from engine.text import normalize_digits, sanitize_text
from net.protocol.address import format_endpoint, parse_ip
from net.protocol.errors import NetError
from net.protocol.limits import DEFAULT_PORT, MAX_ADDRESSES, MAX_TARGET_LENGTH
from net.protocol.notifications import NotificationKind
from net.protocol.replies import Cause, create_ending

SCHEME = "euchre://"
_MAX_QUOTED_LENGTH = 60
_HOST_NAME = re.compile(r"(?!-)[\w-]{1,63}(\.[\w-]{1,63})*\.?")
# The last field has a fixed length, which delimits the link from any text after it.
_LINK = re.compile(
    SCHEME + r"(?P<address>[^/?]{1,300})/?\?(?P<also>(?:also=[^&]{1,64}&)*)"
    r"cert=(?P<cert>[0-9a-f]{64})(?:&pass=(?P<pass>[0-9a-f]{32})|(?!&))"
)
_IPV4_IN_TEXT = re.compile(r"(?<![\w.:])\d{1,3}(?:\.\d{1,3}){3}(?::\d+)?(?![\w:]|\.\d)")
_ADDRESS_LIKE = re.compile(r"[\d.,]*[.,][\d.,]*(:.*)?|\[.*:.*|[\w.-]+:\d+|[\da-f]*:[\da-f]*:[\da-f:]*")
_ENCLOSING_PUNCTUATION = "\"'`<>()“”‘«»*_.,;!?"  # stripped from both ends of an address


@dataclass(frozen=True)
class Invite:
    hosts: tuple[str, ...]
    port: int = DEFAULT_PORT
    fingerprint: str | None = None
    pass_: str | None = None  # admits like the PIN, and is too long to guess

    def __str__(self) -> str:
        fields = {"also": self.hosts[1:], "cert": self.fingerprint, "pass": self.pass_}
        query = urlencode({name: value for name, value in fields.items() if value}, doseq=True, safe=":")
        return f"{SCHEME}{format_endpoint(self.hosts[0], self.port)}/?{query}"


@dataclass(frozen=True)
class Target:
    """A parsed Join box entry. `mum` could name a table or a PC, so both fields may be set."""

    name: str | None = None
    invite: Invite | None = None


def normalize_name(name: str) -> str:
    """Return `name` without differences of case, width, spacing or apostrophe."""
    return sanitize_text(unicodedata.normalize("NFKC", name)).casefold().replace("’", "'")


def _create_address_error(kind: NotificationKind, text: str = "") -> NetError:
    return NetError(create_ending(Cause.BAD_ADDRESS, kind, value=sanitize_text(text, _MAX_QUOTED_LENGTH)))


def parse_pin(text: str) -> str:
    digits = normalize_digits(text)
    if not re.fullmatch("[0-9]{4}", digits):
        raise NetError(create_ending(Cause.WRONG_PIN, NotificationKind.PIN_MALFORMED))
    return digits


def parse_target(text: str) -> Target:
    if len(text) > MAX_TARGET_LENGTH:
        raise _create_address_error(NotificationKind.TARGET_TOO_LONG, text)
    name = normalize_name(text)
    visible_text = "".join(char for char in name if unicodedata.category(char) != "Cf")
    compact_text = "".join(visible_text.split())  # chat programs break long lines
    if SCHEME in compact_text:
        return Target(invite=_find_link(compact_text.replace("&amp;", "&")))
    if "://" in compact_text:
        raise _create_address_error(NotificationKind.SCHEME_UNKNOWN, text)
    compact_text = compact_text.strip(_ENCLOSING_PUNCTUATION)
    try:
        invite = _parse_address(compact_text)
    except NetError:
        if _ADDRESS_LIKE.fullmatch(compact_text) and not _IPV4_IN_TEXT.search(visible_text):
            raise
        return Target(name, _find_address(visible_text))
    if parse_ip(invite.hosts[0]):
        return Target(invite=invite)
    if invite.hosts[0] in name.replace(":", " ").split():
        return Target(name, invite)
    return Target(name, _find_address(visible_text))


def _find_address(text: str) -> Invite | None:
    addresses = set(_IPV4_IN_TEXT.findall(text))
    if len(addresses) > 1:
        raise _create_address_error(NotificationKind.ADDRESS_AMBIGUOUS, text)
    return _parse_address(addresses.pop()) if addresses else None


def _parse_address(text: str) -> Invite:
    if address := parse_ip(text):
        return Invite((str(address),))
    parts = re.fullmatch(r"(?:\[([^]]*)]|([^:]*))(?::(.*))?", text)
    host = (parts[1] or parts[2] or "") if parts else ""
    port = parts[3] if parts else None
    if port is not None and not (re.fullmatch("[0-9]{1,5}", port) and 0 < int(port) < 65536):
        raise _create_address_error(NotificationKind.PORT_MALFORMED, text)
    if not parse_ip(host) and (not _HOST_NAME.fullmatch(host) or re.fullmatch(r"[\d.]*", host)):
        raise _create_address_error(NotificationKind.ADDRESS_MALFORMED, text)
    return Invite((str(parse_ip(host) or host),), int(port) if port else DEFAULT_PORT)


def _find_link(text: str) -> Invite:
    incomplete_error = _create_address_error(NotificationKind.LINK_INCOMPLETE)
    # A chat program may give a truncated link, followed by the complete one.
    start_indices = (match.start() for match in re.finditer(SCHEME, text))
    links = [link for start in start_indices if (link := _LINK.match(text, start))]
    if not links:
        raise incomplete_error
    if len({link["cert"] for link in links}) > 1:
        raise _create_address_error(NotificationKind.LINK_AMBIGUOUS)
    link = links[-1]
    other_hosts = [unquote(field.removeprefix("also=")) for field in link["also"].split("&") if field]
    try:
        first_address = _parse_address(link["address"])
    except NetError:
        raise incomplete_error from None
    if not all(map(parse_ip, other_hosts)):
        raise incomplete_error
    return Invite(
        (*first_address.hosts, *other_hosts)[:MAX_ADDRESSES], first_address.port, link["cert"], link["pass"]
    )
