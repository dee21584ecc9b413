"""The search in all schools at once: rounds of legs, and the record of what they found."""

from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace

from hairspring.agent.adaptive.schooling import Findings, Positions, Schooling
from hairspring.agent.maptree.planned import Planner
from hairspring.arena.league.schools import School, subject_of
from hairspring.arena.league.search import FIELD, Leg, plan_legs, run_leg
from hairspring.arena.pool import run_batch
from hairspring.arena.seeds import derived_seed

GAMES_PER_ROUND, LEAST_GAMES_PER_ROUND, ROUNDS_TO_SETTLE = 2400, 500, 3
RIVALS_KEPT, LATEST_IN_THE_FIELD = 24, 8


@dataclass
class Campaign:
    schooling: Schooling
    planner: Planner | None
    is_shared: bool
    """Whether `adaptive` gets the finds too, and not only `best-fixed`."""
    settles: bool
    """Whether champions take ever shorter steps. Otherwise it only explores."""
    first_finds: Sequence[Positions]
    _finds: dict[str, list[Positions]] = field(default_factory=dict)

    def run(
        self, schools: Sequence[School], games: int, jobs: int | None
    ) -> Generator[int, None, None]:
        """Yields each leg's games. Schools with few join late, to start from the others' finds."""
        total = sum(school.weight for school in schools)
        budgets = [games * school.weight // total for school in schools]
        rounds = [self._rounds_for(budget) for budget in budgets]
        for left in range(max(rounds), 0, -1):
            legs = [
                (school, place, leg)
                for school, budget, own in zip(schools, budgets, rounds, strict=True)
                if own >= left
                for place, leg in enumerate(self._legs(school, budget // own, left))
            ]
            with closing(
                run_batch(run_leg, self.planner, [leg for *_, leg in legs], jobs)
            ) as found:
                for (school, place, leg), ends in zip(legs, found, strict=True):
                    self._record(school, ends, place)
                    yield leg.games

    def _rounds_for(self, games: int) -> int:
        to_settle = min(games // LEAST_GAMES_PER_ROUND, ROUNDS_TO_SETTLE) if self.settles else 0
        return max(round(games / GAMES_PER_ROUND), to_settle, 1)

    def _legs(self, school: School, games: int, rounds_left: int) -> list[Leg]:
        if school.name not in self._finds:
            self._finds[school.name] = self._known_to(school)
        known = self._finds[school.name]
        champions = [each.best for each in self.schooling.findings.values()]
        seed = derived_seed(self.schooling.games, school.name, rounds_left)
        legs_left = rounds_left if self.settles else None
        legs = plan_legs(school.venues, known, champions, games, seed, legs_left)
        if self.is_shared:
            return legs
        broad = [*self.schooling.findings[school.name].rivals, *known[:LATEST_IN_THE_FIELD]]
        return [replace(leg, rivals=broad, mix=FIELD, step=legs[0].step) for leg in legs]

    def _known_to(self, school: School) -> list[Positions]:
        if not self.schooling.courses:
            return list(self.first_finds)
        nearest = self.schooling.nearest(subject_of(school.venues[0], self.planner))
        findings = self.schooling.findings[nearest.school]
        return list(dict.fromkeys([findings.best, *findings.rivals]))

    def _record(self, school: School, ends: list[Positions], place: int) -> None:
        finds, schooling = self._finds[school.name], self.schooling
        finds[place:place] = ends
        del finds[RIVALS_KEPT:]
        rivals = tuple(finds) if self.is_shared else schooling.findings[school.name].rivals
        schooling = schooling.having_found(school.name, Findings(rivals=rivals, best=finds[0]))
        for venue in school.venues:
            schooling = schooling.after(subject_of(venue, self.planner), school.name, 0)
        self.schooling = schooling
