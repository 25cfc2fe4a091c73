"""The exception by which a handler rejects a request."""

from net.protocol.notifications import Rejection, RejectionReason


class RejectionError(Exception):
    def __init__(self, rejection: Rejection) -> None:
        super().__init__(rejection.reason)
        self.rejection = rejection


def require_that(condition: object, reason: RejectionReason) -> None:
    if not condition:
        raise RejectionError(Rejection(reason))
