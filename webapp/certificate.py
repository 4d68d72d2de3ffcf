"""The self-signed certificate that lets phones open the app over HTTPS."""

import datetime
import ipaddress
import os
from collections.abc import Sequence
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from boards.files import rename_with_retries

LIFETIME = datetime.timedelta(days=390)  # Safari refuses a certificate that lasts much longer.
MARGIN = datetime.timedelta(days=2)


def ensure_certificate(home: Path, addresses: Sequence[str]) -> Path:
    """Return the path of a PEM file with a key and certificate.

    A valid one is reused, so that a phone shows its warning only once.
    """
    path = home / "certificate.pem"
    names: list[x509.GeneralName] = [x509.DNSName("localhost")]
    names += [x509.IPAddress(ipaddress.ip_address(address)) for address in ("127.0.0.1", *addresses)]
    now = datetime.datetime.now(datetime.UTC)
    if not _still_fits(path, names, now):
        draft = path.with_suffix(".new")
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(_make(names, now))
        rename_with_retries(draft, path)
    return path


def _still_fits(path: Path, names: list[x509.GeneralName], now: datetime.datetime) -> bool:
    try:
        certificate = x509.load_pem_x509_certificate(path.read_bytes())
        covered = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    except (OSError, ValueError, x509.ExtensionNotFound):
        return False
    in_date = certificate.not_valid_before_utc < now < certificate.not_valid_after_utc - MARGIN
    return in_date and all(name in list(covered) for name in names)


def _make(names: list[x509.GeneralName], now: datetime.datetime) -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "zoomin on this computer")])
    certificate = (
        x509.CertificateBuilder(subject, subject, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - MARGIN)
        .not_valid_after(now + LIFETIME)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return private + certificate.public_bytes(pem)
