"""TLS 1.3 with a self-signed certificate per PC, identified by its fingerprint."""

import hashlib
import ssl
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from pathlib import Path


def compute_fingerprint(certificate: bytes) -> str:
    return hashlib.sha256(certificate).hexdigest()


def make_certificate() -> bytes:
    """Return a new self-signed certificate and its private key, as PEM."""
    # Only a first game needs these, and they are slow to load.
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "euchre-qt")])
    validity_period = datetime(2020, 1, 1, tzinfo=UTC), datetime(9999, 12, 31, tzinfo=UTC)
    builder = x509.CertificateBuilder(
        name, name, key.public_key(), x509.random_serial_number(), *validity_period
    )
    pem = serialization.Encoding.PEM
    private_key_pem = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return builder.sign(key, hashes.SHA256()).public_bytes(pem) + private_key_pem


@dataclass(frozen=True)
class Certificate:
    context: ssl.SSLContext
    fingerprint: str


def read_certificate(path: Path) -> Certificate:
    """Load the certificate at `path`. Raise ValueError if it is not in `make_certificate`'s format."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.num_tickets = 0
    try:
        context.load_cert_chain(path)
    except ssl.SSLError as error:
        raise ValueError(str(error)) from error
    certificate = "".join(path.read_text("ascii").partition(ssl.PEM_FOOTER)[:2])
    return Certificate(context, compute_fingerprint(ssl.PEM_cert_to_DER_cert(certificate)))


@cache
def get_client_context() -> ssl.SSLContext:
    """Return a context without CA verification. The guest compares the host's fingerprint instead."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context
