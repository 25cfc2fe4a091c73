"""Templates for the errors of joining or hosting that this PC detects by itself."""

from net.protocol.limits import MAX_TARGET_LENGTH
from net.protocol.notifications import NotificationKind as Kind

_NOT_AN_ADDRESS = "“{value}” is not an address: "
_TRY_ADDRESS = "was found on this network. Try the address shown in the host's lobby."

CONNECTION_ERROR_TEMPLATES = {
    Kind.TARGET_TOO_LONG: f"{_NOT_AN_ADDRESS}it is over {MAX_TARGET_LENGTH} characters long.",
    Kind.SCHEME_UNKNOWN: f"{_NOT_AN_ADDRESS}an invite link starts with euchre://.",
    Kind.ADDRESS_AMBIGUOUS: f"{_NOT_AN_ADDRESS}it holds more than one.",
    Kind.ADDRESS_MALFORMED: (
        f"{_NOT_AN_ADDRESS}it should be four numbers from 0 to 255, such as 192.168.1.20."
    ),
    Kind.PORT_MALFORMED: f"{_NOT_AN_ADDRESS}the port after the colon must be a number from 1 to 65535.",
    Kind.LINK_INCOMPLETE: "That invite link is incomplete. Ask the host to copy it again.",
    Kind.LINK_AMBIGUOUS: "That holds invite links to two tables. Paste only one.",
    Kind.PIN_MALFORMED: "A PIN is four digits, such as 1234.",
    Kind.HOST_NAME_UNKNOWN: "No table or PC called “{value}” was found on this network.",
    Kind.CONNECTION_REFUSED: (
        "No table is open at {value}. Check the address and the port in the host's lobby."
    ),
    Kind.CONNECTION_FAILED: (
        "No table answered at {value}. Check the address, and that both PCs are on the same network."
    ),
    Kind.HOST_NOT_AUTHENTIC: (
        "The PC that answered is not this table's host, so nothing was sent to it. Ask for a new invite link."
    ),
    Kind.NO_ROOM_FOUND: f"No table {_TRY_ADDRESS}",
    Kind.ROOM_NAME_UNKNOWN: f"No table called “{{value}}” {_TRY_ADDRESS}",
    Kind.ROOM_NO_LONGER_OPEN: "That table is no longer open.",
    Kind.PORT_IN_USE: "Cannot host on port {value}: another program is using it.",
    Kind.PORT_DENIED: "Cannot host on port {value}: the system refused it.",
    Kind.INTERFACE_UNKNOWN: "This PC has no network interface with the address {value}.",
}


def format_ambiguous_rooms(matching_rooms: tuple[tuple[str, str], ...]) -> str:
    choices = ", ".join(f"{name} at {address}" for name, address in matching_rooms)
    return f"More than one table fits: {choices}. Join by its address."
