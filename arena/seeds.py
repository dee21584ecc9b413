"""Every seed comes from one master seed, so a game depends on nothing but its number."""

import hashlib


def measured_seed(master: int, index: int) -> int:
    """Always even, so that no policy is scored on a game that it has learned from."""
    return derived_seed(master, "measured", index) & ~1


def training_seed(master: int, index: int) -> int:
    """Always odd."""
    return derived_seed(master, "training", index) | 1


def derived_seed(seed: int, purpose: str, index: int = 0) -> int:
    """63 bits that say nothing of `seed`."""
    digest = hashlib.sha256(f"{seed}/{purpose}/{index}".encode()).digest()
    return int.from_bytes(digest[:8]) >> 1
