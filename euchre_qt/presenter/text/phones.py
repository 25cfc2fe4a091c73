"""Text about devices and join requests that the window, the page and the terminal share."""

from net.protocol.names import to_name_key
from net.protocol.people import DeviceKind, Member, Presence
from net.protocol.replies import JoinRequest
from net.protocol.room import Room

ENCRYPTION_WARNING = "A phone's traffic has only the Wi-Fi's own encryption, so use a network that you trust."
_DEVICE_NAMES = {DeviceKind.PC: "PC", DeviceKind.PHONE: "phone", DeviceKind.SCREEN: "screen"}


def is_phone_asleep(member: Member) -> bool:
    return member.device is DeviceKind.PHONE and member.presence is Presence.AWAY


def get_join_request_name(join_request: JoinRequest, room: Room) -> str:
    """Return the name of the member that `join_request` claims, or else the name that it gives."""
    claimed_member = room.get_member(join_request.person_id)
    return claimed_member.name if claimed_member else join_request.name


def describe_device_loss(join_request: JoinRequest, room: Room) -> str:
    """Name the device that approving `join_request` revokes. Return an empty string if there is none."""
    member = room.get_member(join_request.person_id)
    if member is None or member.device_key is None:
        return ""
    device = _DEVICE_NAMES[member.device]
    device = f"other {device}" if member.device is join_request.device else device
    if member.is_connected:
        return f"Their {device} is in use, and would lose the cards."
    return f"Their {device} would lose the cards."


def describe_join_request(join_request: JoinRequest, room: Room) -> str:
    if join_request.device is DeviceKind.SCREEN:
        return (
            f"A screen at {join_request.address} asks to show the table. It would see only what is face up."
        )
    member = room.get_member(join_request.person_id)
    if member is None:
        return f"{join_request.name} is knocking, from {join_request.address}."
    has_other_name = join_request.name and to_name_key(join_request.name) != to_name_key(member.name)
    sender = f"{join_request.name}’s" if has_other_name else "A"
    device = _DEVICE_NAMES[join_request.device]
    sentences = (
        f"{sender} {device} at {join_request.address} says that it is {member.name}’s.",
        "It would see their cards, and run the table."
        if member is room.host
        else "It would see their cards.",
        describe_device_loss(join_request, room),
    )
    return " ".join(filter(None, sentences))
