"""The hashes behind fingerprints and a build's keys."""

from hashlib import sha256


def digest(*parts: object) -> str:
    return file_hash(repr(parts).encode())


def file_hash(data: bytes) -> str:
    return sha256(data).hexdigest()
