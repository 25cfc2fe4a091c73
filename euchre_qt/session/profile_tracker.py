"""Keeps the player's profile in step with the id and the name that a host confirms."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from euchre_qt.session.reports import OtherProfiles, Report
from euchre_qt.storage.files import StorageError
from euchre_qt.storage.profiles import PlayerProfile, bind_profile, load_profiles, rename_profile
from net.protocol.people import Member
from net.protocol.replies import Update
from net.protocol.requests import PlayerRequest, Rename


class ProfileTracker:
    def __init__(self, data_dir: Path, emit_report: Callable[[Report], None]) -> None:
        self.token: str | None = None  # of this session's device
        self.joining_profile: PlayerProfile | None = None  # stored once a host has admitted its player
        self._data_dir = data_dir
        self._emit_report = emit_report
        self._member: Member | None = None
        self._has_requested_rename = False

    def handle_request(self, request: PlayerRequest) -> None:
        self._has_requested_rename |= isinstance(request, Rename)

    def handle_report(self, report: Report) -> None:
        """A failed write is ignored here, because the storage effect of the same update reports it."""
        if not isinstance(report, Update):
            return
        previous = self._member
        self._member = member = report.me
        with suppress(StorageError):
            self._bind_profile(report)
            if previous is None and not report.room.is_solo:
                self._report_other_profiles(member)
            if self._has_requested_rename and previous and previous.name != member.name:
                rename_profile(self._data_dir, PlayerProfile(member.name, member.id, self.token))

    def _report_other_profiles(self, member: Member) -> None:
        profiles = load_profiles(self._data_dir)
        if names := tuple(profile.name for profile in profiles if profile.person_id != member.id):
            self._emit_report(OtherProfiles(names))

    def _bind_profile(self, update: Update) -> None:
        profile = self.joining_profile
        self.joining_profile = None
        if profile and self.token:
            # If the profile's person is another member, the new id is only for this room.
            is_other_member = profile.person_id != update.member_id and update.room.get_member(
                profile.person_id
            )
            if not is_other_member:
                bind_profile(self._data_dir, profile.name, self.token, update.me)
