"""Choosing a plan for a map, and saying why."""

from collections.abc import Sequence
from dataclasses import dataclass

from hairspring.agent.maptree.id3 import Example, id3
from hairspring.game.maps.bands import Features
from hairspring.game.maps.plan import Action, Plan


@dataclass(frozen=True)
class Amendment:
    """What to do about a band of ours, for as long as the table has no example of it."""

    feature: str
    band: str
    cause: str
    dropped: tuple[Action, ...]
    added: Action


AMENDMENTS = (
    Amendment(
        "RN",
        "None",
        "there is no metal",
        (Action.NEAR_EXTRACTORS, Action.FAR_EXTRACTORS, Action.GUARD_EXTRACTORS),
        Action.MAKERS,
    ),
    Amendment(
        "LR",
        "No",
        "there is no land route",
        (Action.HOLD_ROADS, Action.CLIFF_ARTILLERY, Action.GUARD_ARTILLERY),
        Action.AIR,
    ),
)


@dataclass(frozen=True)
class Verdict:
    plan: Plan
    table_plan: Plan
    """Before any amendment: with the shipped table, this is the paper's plan."""
    path: tuple[tuple[str, str], ...]
    """The features asked about, each with its band."""
    row: str | None
    """The name of the example that has the same features."""
    amendments: tuple[Amendment, ...]

    @property
    def path_in_words(self) -> str:
        return " > ".join(f"{feature} {band}" for feature, band in self.path) or "Every map"

    @property
    def reason(self) -> str:
        sentence = f"{self.path_in_words} gives {self.table_plan}"
        if self.amendments:
            causes = " and ".join(amendment.cause for amendment in self.amendments)
            sentence += f", but {causes}, so the plan is {self.plan}"
        return f"{sentence}."


class MapTree:
    def __init__(self, examples: Sequence[Example], as_published: bool = False) -> None:
        """All examples have the same features. Ties in gain go to the earlier one.

        `as_published` leaves out our amendments.
        """
        self._as_published = as_published
        self.examples = tuple(examples)
        self.root = id3(examples, list(examples[0].features))

    def decide(self, features: Features) -> Verdict:
        amendments = tuple(
            each
            for each in AMENDMENTS
            if features.get(each.feature) == each.band
            and all(example.features.get(each.feature) != each.band for example in self.examples)
        )
        read = dict(features)
        if any(each.feature == "RN" for each in amendments):
            read["RN"] = "Few"  # as the paper's tree did on its map without metal
        node, path = self.root, []
        while node.feature is not None and read.get(node.feature) in node.branches:
            path.append((node.feature, read[node.feature]))
            node = node.branches[read[node.feature]]
        plan = node.plan
        if self._as_published:
            amendments = ()
        for amendment in amendments:
            plan = plan.without(*amendment.dropped).adding(amendment.added)
        alike = (each.name for each in self.examples if each.features.items() <= read.items())
        return Verdict(plan, node.plan, tuple(path), next(alike, None), amendments)
