"""Show that both ends know the PIN, without sending it or anything that it could be worked out from.

This is SPAKE2, which gives the other end one guess an exchange. The host's fingerprint and the guest's key
are part of it, so it fails through a relay that has its own certificate. The library leaves it to us to
confirm that both ends reached the same secret.
"""

import hmac
from random import Random

from spake2 import SPAKE2_A, SPAKE2_B, SPAKEError
from spake2.ed25519_basic import NotOnCurve

from net.protocol.replies import PinChallenge


def _derive_confirmations(side: SPAKE2_A | SPAKE2_B, message: bytes) -> tuple[bytes, bytes] | None:
    """Return the host's and the guest's confirmations, or None if `message` is not a SPAKE2 message."""
    try:
        secret = side.finish(message)
    except (SPAKEError, NotOnCurve, ValueError):
        return None
    return hmac.digest(secret, b"host", "sha256"), hmac.digest(secret, b"guest", "sha256")


class GuestExchange:
    def __init__(self, pin: str, key: str, fingerprint: str, rng: Random) -> None:
        self._side = SPAKE2_A(pin.encode(), key.encode(), fingerprint.encode(), entropy_f=rng.randbytes)
        self.opening: bytes = self._side.start()

    def confirm_challenge(self, challenge: PinChallenge) -> bytes | None:
        """Return the client's confirmation, or None if `challenge` was derived from a different PIN."""
        confirmations = _derive_confirmations(self._side, challenge.answer)
        return (
            confirmations[1]
            if confirmations and hmac.compare_digest(confirmations[0], challenge.confirmation)
            else None
        )


def create_challenge(
    pin: str, key: str, fingerprint: str, opening: bytes, rng: Random
) -> tuple[PinChallenge, bytes] | None:
    """Return the challenge for `opening` and the expected confirmation, or None if `opening` is invalid."""
    side = SPAKE2_B(pin.encode(), key.encode(), fingerprint.encode(), entropy_f=rng.randbytes)
    answer = side.start()
    confirmations = _derive_confirmations(side, opening)
    return confirmations and (PinChallenge(answer, confirmations[0]), confirmations[1])
