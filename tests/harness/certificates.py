"""Certificates made by the real OpenSSL."""

import subprocess

from tests.harness.programs import program


def certificate(folder, name, names="DNS:cards.example", signed_by=None):
    """Gives its file and its key's. Unless another signs it, it vouches for itself."""
    cert, key = folder / f"{name}.pem", folder / f"{name}.key"
    command = f"req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={name}"
    files = ["-addext", f"subjectAltName={names}", "-out", cert, "-keyout", key]
    if signed_by:
        files += ["-CA", signed_by[0], "-CAkey", signed_by[1]]
    subprocess.run([program("openssl"), *command.split(), *files], check=True, capture_output=True)
    return cert, key
