"""The person ids and device tokens under which one name on this PC enters network rooms."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice
from pathlib import Path

from euchre_qt.storage.files import StorageError
from euchre_qt.storage.profiles import PlayerProfile, find_profile, load_profiles
from euchre_qt.storage.tokens import derive_player_token
from net.client.resume_state import ResumeState
from net.protocol.keys import derive_public_key
from net.protocol.limits import MAX_PRESENT


class NetworkPlayer:
    def __init__(self, data_dir: Path, secret: bytes, name: str) -> None:
        profiles = []
        with suppress(StorageError):  # a guest plays on without the database
            profiles = load_profiles(data_dir)
        stored = find_profile(profiles, name)
        self._secret = secret
        self._name = name
        # A profile keeps its token after a rename, so the freed name must skip that token.
        self._used_tokens = {profile.token for profile in profiles}
        self.token = (stored and stored.token) or next(self.iter_spare_tokens())
        self._used_tokens.add(self.token)
        person_id = stored.person_id if stored else derive_public_key(self.token)
        self.profile = PlayerProfile(name, person_id, self.token)

    def iter_spare_tokens(self) -> Iterator[str]:
        """Yield the tokens for further processes in one room. Each of those is a new person."""
        tokens = (derive_player_token(self._secret, self._name, index) for index in count())
        return (token for token in tokens if token not in self._used_tokens)

    def is_owner_of(self, resume_state: ResumeState) -> bool:
        own_tokens = (self.token, *islice(self.iter_spare_tokens(), MAX_PRESENT))
        return resume_state.person_id == self.profile.person_id or resume_state.token in own_tokens
