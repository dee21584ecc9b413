"""What both learned policies work out when a match starts."""

from dataclasses import dataclass

from hairspring.agent.adaptive.library import Source, nearest_source
from hairspring.agent.adaptive.model import Model
from hairspring.agent.adaptive.network import Floats
from hairspring.agent.adaptive.schooling import Findings, Subject
from hairspring.agent.adaptive.situation import map_inputs
from hairspring.agent.maptree.planned import Planner
from hairspring.game.maps.candidates import EnemyStart
from hairspring.game.result import Provenance


@dataclass(frozen=True)
class Bearings:
    model: Model
    findings: Findings
    map_inputs: Floats
    inexact: list[str]
    """How the nearest experience differs from this match."""
    experience: str
    """A sentence on what it goes by."""


def take_bearings(
    provenance: Provenance,
    team: int,
    enemy_starts: tuple[EnemyStart, ...],
    planner: Planner | None,
    source: Source | None,
) -> Bearings:
    """A measured run gives a `source`. Without one, it takes the nearest that there is now."""
    enemy = enemy_starts[0] if enemy_starts else None
    subject = Subject.of(provenance, enemy.features if enemy else {}, planner)
    source = source or nearest_source(subject)
    schooling, nearest = source.model.schooling, source.nearest
    inexact = subject.differences(nearest.subject)
    experience = (
        f"No exact experience: of {schooling.games:,} training games the nearest are on "
        f"{nearest.subject.map_name}, and differ in {', '.join(inexact)}."
        if inexact
        else f"It goes by {schooling.games:,} training games, {nearest.games:,} on this map."
    )
    start, slot = provenance.setup.teams[team].start, schooling.slot_of(provenance.map_hash)
    findings = schooling.findings[nearest.school]
    return Bearings(source.model, findings, map_inputs(start, enemy, slot), inexact, experience)
