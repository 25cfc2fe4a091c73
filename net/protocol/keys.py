"""Device keys and signatures. A token is a private key that never leaves its PC; a key is its public half.

A guest signs the host's fingerprint. So every host of a room can verify a member, and none learns enough to
impersonate that member at another. A host signs its own fingerprint in the same way.

A voucher is a host's signature that it admitted a key. A member presents the chain of vouchers that leads
from an earlier host, so that each copy of a forked room accepts members who joined the other.
"""

from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from net.protocol.limits import MAX_VOUCHERS
from net.protocol.people import Binding, Signature
from net.protocol.replies import Status
from net.protocol.requests import Hello
from net.protocol.room import Room

if TYPE_CHECKING:  # loaded on first use: it takes 8 MB, and solo never needs it
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey


@lru_cache(maxsize=16)
def _load_private_key(token: str) -> "Ed25519PrivateKey":
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

    return Ed25519PrivateKey.from_private_bytes(bytes.fromhex(token))


@lru_cache(maxsize=16)
def derive_public_key(token: str) -> str:
    return _load_private_key(token).public_key().public_bytes_raw().hex()


def _sign_claim(token: str, claim: str) -> Signature:
    return Signature(derive_public_key(token), _load_private_key(token).sign(claim.encode()).hex())


@lru_cache(maxsize=256)  # a reconnecting client verifies the same proof twice a second
def _verify_claim(signature: Signature, claim: str) -> bool:
    from cryptography.exceptions import InvalidSignature
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

    try:
        key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(signature.signer))
        key.verify(bytes.fromhex(signature.signature), claim.encode())
    except (InvalidSignature, ValueError):
        return False
    return True


def _format_guest_claim(fingerprint: str) -> str:
    return f"euchre-qt seat at {fingerprint}"


def _format_host_claim(room_id: str, fingerprint: str) -> str:
    return f"euchre-qt hosts {room_id} at {fingerprint}"


def _format_voucher_claim(room_id: str, key: str) -> str:
    return f"euchre-qt let {key} in at {room_id}"


def sign_as_guest(token: str, host_fingerprint: str) -> Signature:
    return _sign_claim(token, _format_guest_claim(host_fingerprint))


def verify_guest(hello: Hello, host_fingerprint: str) -> bool:
    return all(
        _verify_claim(signed, _format_guest_claim(host_fingerprint)) for signed in (hello.device, hello.pc)
    )


def sign_as_host(token: str, room_id: str, fingerprint: str) -> str:
    return _sign_claim(token, _format_host_claim(room_id, fingerprint)).signature


def verify_host(fingerprint: str, status: Status) -> bool:
    return _verify_claim(
        Signature(status.host_key, status.proof), _format_host_claim(status.table_id, fingerprint)
    )


def create_vouchers(
    token: str, own_vouchers: tuple[Signature, ...], room_id: str, key: str
) -> tuple[Signature, ...]:
    return (*own_vouchers, _sign_claim(token, _format_voucher_claim(room_id, key)))[-MAX_VOUCHERS:]


def is_authorized(room: Room, key: str, vouchers: tuple[Signature, ...]) -> bool:
    """Return True if `key` is a member's PC, or `vouchers` lead to it from one, with no removed key."""
    if key in room.removed_keys:
        return False
    if room.find_pc_owner(key):
        return True
    if not vouchers or not _verify_claim(vouchers[-1], _format_voucher_claim(room.id, key)):
        return False
    return is_authorized(room, vouchers[-1].signer, vouchers[:-1])


def _format_binding_claim(room_id: str, binding: Binding) -> str:
    return f"euchre-qt binds {binding.person_id} to {binding.device_key} as {binding.serial} at {room_id}"


def sign_binding(token: str, room_id: str, binding: Binding) -> Binding:
    return replace(binding, signature=_sign_claim(token, _format_binding_claim(room_id, binding)))


def verify_binding(room: Room, binding: Binding) -> bool:
    """Return True if the PC of a member of `room` signed `binding`."""
    signature = binding.signature
    return (
        signature is not None
        and is_authorized(room, signature.signer, ())
        and _verify_claim(signature, _format_binding_claim(room.id, binding))
    )
