"""ID3, by equations 1 to 5 of van der Blom, Bakkes and Spronck."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from hairspring.game.maps.bands import Features
from hairspring.game.maps.plan import Plan

# Table 2 has a three-way tie at the root. The paper's tree follows if ties go to the earlier
# column, so gains that differ only by rounding must count as equal.
TIE_BITS = 1e-9


@dataclass(frozen=True)
class Example:
    name: str
    features: Features
    plan: Plan


@dataclass(frozen=True)
class Node:
    plan: Plan
    """The commonest among its examples: the answer at a leaf, or for a band with no branch."""
    feature: str | None = None
    branches: Mapping[str, "Node"] = field(default_factory=dict)


def entropy(examples: Sequence[Example]) -> float:
    """Equation 4, in bits."""
    shares = (count / len(examples) for count in Counter(each.plan for each in examples).values())
    return sum(-share * math.log2(share) for share in shares)


def gain(examples: Sequence[Example], feature: str) -> float:
    """Equation 1."""
    parts = _by_band(examples, feature).values()
    return entropy(examples) - sum(len(part) / len(examples) * entropy(part) for part in parts)


def id3(examples: Sequence[Example], features: Sequence[str]) -> Node:
    plans = Counter(each.plan for each in examples)
    commonest = plans.most_common(1)[0][0]
    varying = [feature for feature in features if len(_by_band(examples, feature)) > 1]
    if len(plans) == 1 or not varying:
        return Node(commonest)
    gains = {feature: gain(examples, feature) for feature in varying}
    best = next(feature for feature in varying if gains[feature] >= max(gains.values()) - TIE_BITS)
    parts = _by_band(examples, best)
    return Node(commonest, best, {band: id3(part, varying) for band, part in parts.items()})


def _by_band(examples: Sequence[Example], feature: str) -> dict[str, list[Example]]:
    parts: dict[str, list[Example]] = {}
    for example in examples:
        parts.setdefault(example.features[feature], []).append(example)
    return parts
