"""People, their devices, and the bindings that join them."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from engine.bots import Level
from net.protocol import limits
from net.protocol.address import Endpoint
from net.protocol.bounds import (
    Count,
    IpAddress,
    Key,
    Name,
    Port,
    Portrait,
    SeatIndex,
    require_hex,
    require_length,
)


class DeviceKind(StrEnum):
    PC = "pc"
    PHONE = "phone"
    SCREEN = "screen"  # belongs to no person: a TV, or a headless host


class Presence(StrEnum):
    HERE = "here"  # includes a sleeping phone, until its turn comes
    AWAY = "away"  # disconnected, and the table waits
    STAND_IN = "stand_in"  # a bot plays until they return or send input
    STEPPED_AWAY = "stepped_away"  # by choice; a bot plays
    GONE = "gone"  # they left. They keep their wins, and need no PIN to return


@dataclass(frozen=True, slots=True)
class Signature:
    signer: Key  # a public key
    signature: Annotated[str, require_hex(128)]


Vouchers = Annotated[tuple[Signature, ...], require_length(0, limits.MAX_VOUCHERS)]


@dataclass(frozen=True, slots=True)
class Person:
    """Someone whom a record book knows. The id is the same on every PC, device and evening."""

    id: Key
    name: Name
    portrait: Portrait | None = None


@dataclass(frozen=True, slots=True)
class Binding:
    """Names the one device that holds a person's cards. A higher `serial` revokes every lower one."""

    person_id: Key
    device_key: Key | None  # a PC's public key or the hash of a browser's token; None for no device
    serial: Count
    signature: Signature | None = None  # the issuing host's; None if it was migrated from format 2


@dataclass(frozen=True, slots=True)
class Contact:
    """Where a PC hosts the room, or would after a takeover."""

    fingerprint: Key
    addresses: Annotated[tuple[IpAddress, ...], require_length(1, limits.MAX_ADDRESSES)]
    port: Port

    @property
    def endpoints(self) -> list[Endpoint]:
        return [(address, self.port) for address in self.addresses]


@dataclass(frozen=True, slots=True)
class Member:
    """A person or a screen that has been admitted to a room. A person may sit, wait or watch."""

    id: Key  # for a person, `Person.id`
    name: Name
    device: DeviceKind = DeviceKind.PC
    presence: Presence = Presence.HERE
    is_connected: bool = False
    is_watching: bool = False  # does not want a seat
    portrait: Portrait | None = None
    autoplay: Level | None = None  # their own bot plays for them
    binding: Binding | None = None
    signing_key: Key | None = None  # under which their PC joins and hosts. It outlasts a move to a phone
    contact: Contact | None = None  # None if their PC cannot take over
    pc_key: Key | None = None  # by which a host trusts their PC at later rooms
    last_seat: SeatIndex | None = None  # preferred when they are seated again
    first_chat_number: Count = 0  # earlier chat is withheld from them

    @property
    def device_key(self) -> str | None:
        return self.binding.device_key if self.binding else None

    @property
    def binding_serial(self) -> int:
        return self.binding.serial if self.binding else 0

    @property
    def is_person(self) -> bool:
        return self.device is not DeviceKind.SCREEN

    @property
    def is_waited_for(self) -> bool:
        """Whether the table waits for their move. Otherwise a bot makes it."""
        return self.presence in (Presence.HERE, Presence.AWAY)

    @property
    def wants_seat(self) -> bool:
        return self.is_person and not self.is_watching and self.presence is not Presence.GONE

    @property
    def can_host(self) -> bool:
        """Whether the room can be passed to their PC now."""
        return self.contact is not None and self.device is DeviceKind.PC and self.is_connected
