"""Errors that end a connection or a session."""

from net.protocol.notifications import NotificationKind
from net.protocol.replies import Cause, Ended, create_ending

IMPOSTOR = create_ending(Cause.IMPOSTOR, NotificationKind.HOST_NOT_AUTHENTIC)


class NetError(Exception):
    """The presenter formats `ended` for players. The exception's own message is for developers."""

    def __init__(self, ended: Ended) -> None:
        detail = ended.detail
        super().__init__(f"{ended.cause}: {detail.kind if detail else ended.text}")
        self.ended = ended


class WireError(NetError):
    """A message, or a seat file, holds something that no version of euchre-qt produces."""

    def __init__(self, description: str) -> None:
        super().__init__(
            create_ending(Cause.PROTOCOL_VIOLATION, NotificationKind.PROTOCOL_VIOLATION, value=description)
        )
        self.args = (description,)
