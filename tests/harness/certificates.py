"""Certificates that vouch for themselves, made by the real OpenSSL."""

import subprocess

from tests.harness.programs import program


def certificate(folder, name, names="DNS:cards.example"):
    """Gives its file and its key's."""
    cert, key = folder / f"{name}.pem", folder / f"{name}.key"
    command = f"req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={name}"
    files = ["-addext", f"subjectAltName={names}", "-out", cert, "-keyout", key]
    subprocess.run([program("openssl"), *command.split(), *files], check=True, capture_output=True)
    return cert, key
