"""What the player makes of a ruleset: what each faction will build, and what it never will."""

from collections import defaultdict
from dataclasses import dataclass

from hairspring.game import roles
from hairspring.game.classify import classify, needs_water
from hairspring.game.ruleset import Ruleset

UNUSABLE_ON_LAND = "ships and whatever else needs water"
OUT_OF_REACH = "built only by those, or by nothing"
NO_ROLE = "walls, mobile sensors and others with no role"


@dataclass(frozen=True)
class Understanding:
    used: dict[str, dict[str, dict[int, list[str]]]]
    """By faction, role and tier."""
    unused: dict[str, list[str]]
    """By the reason. These still count as threats."""


def understand(ruleset: Ruleset) -> Understanding:
    kinds = {kind.name: kind for kind in classify(ruleset)}
    reasons = {name: _objection(ruleset, name, kind.role) for name, kind in kinds.items()}
    used: dict[str, dict[str, dict[int, list[str]]]] = {}
    reached: set[str] = set()
    for faction, start in ruleset.factions.items():
        names = [start.commander]
        for builder in names:
            options = ruleset.units[builder].builds
            names += [name for name in options if name not in names and not reasons[name]]
        reached.update(names)
        by_role = used[faction] = {}
        for kind in sorted((kinds[name] for name in names), key=lambda k: (k.role, k.tier, k.name)):
            tiers = by_role.setdefault(roles.ROLE_NAMES[kind.role], {})
            tiers.setdefault(kind.tier, []).append(kind.name)
    unused = defaultdict(list)
    for name in sorted(kinds.keys() - reached):
        unused[reasons[name] or OUT_OF_REACH].append(name)
    in_order = sorted(unused, key=lambda reason: (reason == OUT_OF_REACH, -len(unused[reason])))
    return Understanding(used, {reason: unused[reason] for reason in in_order})


def _objection(ruleset: Ruleset, name: str, role: int) -> str:
    unit = ruleset.units[name]
    if needs_water(ruleset, unit):
        return UNUSABLE_ON_LAND
    return (unit.note or NO_ROLE) if role == roles.UNUSED else ""
