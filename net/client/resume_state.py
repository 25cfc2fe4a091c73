"""What a member's PC stores about a room: enough to find it, to authenticate its host and to take it over."""

from dataclasses import dataclass, field, replace
from typing import Annotated

from net.protocol.address import Endpoint
from net.protocol.bounds import (
    Key,
    ShortId,
    UnsanitizedName,
    require_length,
    require_range,
)
from net.protocol.evening import Evening, PastEvenings, merge_evening
from net.protocol.invariants import check_checkpoints, check_past_evenings, require_invariant
from net.protocol.invite import Target, normalize_name
from net.protocol.keys import derive_public_key, is_authorized, verify_host
from net.protocol.limits import MAX_CHAT_HISTORY, MAX_MEMBERS
from net.protocol.people import Binding, Member, Vouchers
from net.protocol.replies import (
    ChatMessage,
    Checkpoints,
    HostAddress,
    Status,
    Update,
    get_progress,
)
from net.protocol.room import Room, Stage
from net.protocol.standing import Progress
from net.protocol.validation import validate_value


@dataclass(frozen=True)
class ResumeState:
    token: Key  # the private key of this device
    person_id: Key
    player_name: UnsanitizedName
    room_id: ShortId
    host: HostAddress  # where the room last answered
    own_port: Annotated[int, require_range(range(65536))]  # where this PC would listen after a takeover
    was_host: bool = False
    room: Room | None = None  # None until admitted
    checkpoints: Checkpoints = ()  # one for each table that is not in the lobby
    # The next three include what another copy of the room produced, and the current host lacks.
    evening: Evening = field(default_factory=Evening)
    past_evenings: PastEvenings = ()
    newer_bindings: Annotated[tuple[Binding, ...], require_length(0, MAX_MEMBERS)] = ()
    chat: Annotated[tuple[ChatMessage, ...], require_length(0, MAX_CHAT_HISTORY)] = ()
    vouchers: Vouchers = ()

    @property
    def key(self) -> str:
        return derive_public_key(self.token)

    @property
    def member(self) -> Member | None:
        return self.room.get_member(self.person_id) if self.room else None

    @property
    def is_unfinished(self) -> bool:
        return self.room is not None and self.room.is_playing

    @property
    def progress(self) -> Progress:
        return get_progress(self.room, self.checkpoints) if self.room else (0, 0)

    @property
    def can_take_over(self) -> bool:
        if self.room is None or self.member is None or self.member.contact is None:
            return False
        table_ids = {checkpoint.table_id for checkpoint in self.checkpoints}
        return all(table.stage is Stage.LOBBY or table.id in table_ids for table in self.room.tables)

    @property
    def _possible_hosts(self) -> list[HostAddress]:
        members = self.room.members if self.room else ()
        guests = (HostAddress(pc.signing_key, pc.contact) for pc in members if pc.signing_key and pc.contact)
        return [self.host, *guests]

    @property
    def endpoints(self) -> list[Endpoint]:
        """Where the host was, and where each other PC would host."""
        others = (host for host in self._possible_hosts if host.key != self.key)
        return [endpoint for host in others for endpoint in host.contact.endpoints]

    def matches_target(self, target: Target) -> bool:
        """Return True if `target` may mean this room, whichever PC hosts it now."""
        if target.name and self.room and target.name == normalize_name(self.room.name):
            return True
        if (invite := target.invite) is None:
            return target.name is None and self.is_unfinished
        if invite.fingerprint:
            return any(invite.fingerprint == host.contact.fingerprint for host in self._possible_hosts)
        return any((invite.hosts[0], invite.port) in host.contact.endpoints for host in self._possible_hosts)

    def is_trusted_host(self, fingerprint: str, status: Status) -> bool:
        """Return True if `status` is this room's, served by its host or by a PC that was admitted to it."""
        if status.table_id != self.room_id or status.host_key == self.key:
            return False
        is_known = status.host_key == self.host.key or (
            self.room is not None and is_authorized(self.room, status.host_key, status.vouchers)
        )
        return is_known and verify_host(fingerprint, status)

    def is_ahead_of(self, status: Status) -> bool:
        """Return True if `status` is a stopped copy of this room, which play has since gone past."""
        if self.room is None or status.host_key in (self.room.host.signing_key, self.host.key):
            return False
        standing = status.standing
        return standing.progress < self.progress and standing.is_superseded(self.key, self.progress)

    def with_update(self, update: Update) -> "ResumeState":
        evening = update.evening
        past_evenings = update.past_evenings
        if evening is not self.evening or past_evenings is not self.past_evenings:
            for own in (*self.past_evenings, self.evening):
                evening, past_evenings = merge_evening(evening, past_evenings, own)
        return replace(
            self,
            person_id=update.member_id,
            player_name=update.me.name,
            room=update.room,
            checkpoints=update.checkpoints,
            evening=evening,
            past_evenings=past_evenings,
            newer_bindings=self.newer_bindings
            if update.room is self.room
            else self._find_newer_bindings(update.room),
            vouchers=self.vouchers or update.vouchers,  # the first, because more hosts know its signer
        )

    def with_chat(self, message: ChatMessage) -> "ResumeState":
        return replace(self, chat=(*self.chat, message)[-MAX_CHAT_HISTORY:])

    def _find_newer_bindings(self, room: Room) -> tuple[Binding, ...]:
        members = self.room.members if self.room else ()
        newest: dict[str, Binding] = {}
        bindings = (*self.newer_bindings, *(member.binding for member in members if member.binding))
        for binding in sorted(bindings, key=lambda binding: binding.serial):
            member = room.get_member(binding.person_id)
            if member and binding.serial > member.binding_serial:
                newest[binding.person_id] = binding
        return tuple(newest.values())


def validate_resume_state(resume_state: ResumeState) -> None:
    """Raise WireError if `resume_state`, read from a file, holds what no valid update could produce."""
    validate_value(resume_state)
    check_past_evenings(resume_state.past_evenings)
    if room := resume_state.room:
        require_invariant(room.id == resume_state.room_id, "ResumeState.room must have the id room_id")
        check_checkpoints(room, resume_state.checkpoints)
        require_invariant(
            all(room.get_member(binding.person_id) for binding in resume_state.newer_bindings),
            "ResumeState.newer_bindings must be for members",
        )
