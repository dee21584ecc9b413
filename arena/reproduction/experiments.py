"""Running both papers' experiments: learn from nothing, freeze, play every cell, sum up."""

import math
import platform
import time
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, closing
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from hairspring.agent.adaptive.library import nearest_source
from hairspring.agent.cbr.experience import experience_of
from hairspring.agent.cbr.index import CaseIndex
from hairspring.agent.settings import read_settings
from hairspring.arena.contender import Contender
from hairspring.arena.entrants import parse_entrant
from hairspring.arena.fixture import Pairing
from hairspring.arena.folders import working_in
from hairspring.arena.gather import shelf_for
from hairspring.arena.league.schools import subject_of
from hairspring.arena.pool import core_count, run_batch
from hairspring.arena.reproduction import adaptation
from hairspring.arena.reproduction.findings import Findings, Prior, Run
from hairspring.arena.reproduction.map_adaptation import map_findings
from hairspring.arena.reproduction.published import published
from hairspring.arena.reproduction.schedule import Cell, cells, duelling_maps, followed_map
from hairspring.arena.reproduction.trials import Contest, Trial, play_trial
from hairspring.arena.venue import Venue, open_venue
from hairspring.game.result import BEHAVIOUR_VERSION

# An interval needs two.
FEWEST_PAIRS = 2

Progress = Callable[[str, int], AbstractContextManager[Callable[[], None]]]
"""Opens a bar with that description and total, and gives the function that moves it on."""


def reproduce(seed: int, scale: float, jobs: int | None, progress: Progress) -> Findings:
    """`scale` multiplies the paper's 150 trials. Below 1, it cuts the training games too."""
    began, schedule = time.monotonic(), cells()
    games = 2 * max(round(published().adaptation.trials * scale / 2), FEWEST_PAIRS)
    # The user's own cases, settings and tables are neither read nor changed.
    with TemporaryDirectory(prefix="hairspring-") as home, working_in(Path.cwd(), Path(home)):
        venues = {name: open_venue(name) for name in {cell.map_name: None for cell in schedule}}
        training = _train(schedule, venues, min(scale, 1), jobs, progress)
        indices = {name: _index_of(venues[name]) for name in duelling_maps()}
        contests = _contests(schedule, venues, seed, indices[followed_map()])
        trials = dict(zip(schedule, _play(contests, games, jobs, progress), strict=True))
        stored_bytes = sum(shelf_for(venues[name]).stored_bytes() for name in indices)
        machine = f"{core_count()} cores ({platform.machine()})"
        return Findings(
            format=1,
            seed=seed,
            scale=scale,
            games_per_cell=games,
            measured_games=games * len(schedule),
            training_games=training,
            prior=_prior([venues[name] for name in indices]),
            behaviour_version=BEHAVIOUR_VERSION,
            ruleset_hash=venues[followed_map()].ruleset.content_hash,
            effectiveness=adaptation.effectiveness(trials),
            fitness=adaptation.fitness_courses(trials),
            draws=adaptation.draws(trials),
            case_bases=[adaptation.case_base(name, index) for name, index in indices.items()],
            map_adaptation=map_findings(trials, venues),
            run=Run(round(time.monotonic() - began), jobs or core_count(), machine, stored_bytes),
        )


def _train(
    schedule: list[Cell],
    venues: Mapping[str, Venue],
    share: float,
    jobs: int | None,
    progress: Progress,
) -> dict[str, int]:
    """Gathers that share of what each entrant asks for, and returns how many games that is."""
    lessons = [
        (name, source, venues[map_name], source.games_lacking(venues[map_name]))
        for map_name, name in dict.fromkeys((c.map_name, c.method.entrant) for c in schedule)
        if isinstance(source := parse_entrant(name).source, Contender)
    ]
    for name, contender, venue, wanted in lessons:
        # Some learn from the same games, which an earlier one has gathered by now.
        held = wanted - contender.games_lacking(venue)
        if (games := math.ceil(wanted * share) - held) > 0:
            with (
                progress(f"Training {name} on {venue.game_map.name}", games) as advance,
                closing(contender.gather(venue, games, jobs)) as gathering,
            ):
                for _ in gathering:
                    advance()
    return {name: math.ceil(wanted * share) for name, _, _, wanted in lessons}


def _prior(venues: list[Venue]) -> Prior:
    subjects = [subject_of(venue, None) for venue in venues]
    schoolings = [nearest_source(subject).model.schooling for subject in subjects]
    on_maps = sum(
        course.games
        for schooling, subject in zip(schoolings, subjects, strict=True)
        for course in schooling.courses
        if subject.differences(course.subject) in ([], ["behaviour version"])
    )
    return Prior(round(on_maps / len(venues)), max(each.games for each in schoolings))


def _index_of(venue: Venue) -> CaseIndex:
    experience = experience_of(shelf_for(venue), read_settings().indexing)
    assert experience
    return experience.index


def _contests(
    schedule: list[Cell], venues: Mapping[str, Venue], seed: int, yardstick: CaseIndex
) -> list[Contest]:
    def contest(cell: Cell) -> Contest:
        venue, names = venues[cell.map_name], (cell.method.entrant, cell.opponent)
        ours, theirs = (parse_entrant(name).control(venue) for name in names)
        pairing = Pairing(names, (ours, theirs), cell.seed(seed), cell.method.is_revealed)
        return Contest(venue, pairing, yardstick if cell.map_name == followed_map() else None)

    return [contest(cell) for cell in schedule]


def _play(
    contests: list[Contest], games: int, jobs: int | None, progress: Progress
) -> list[list[Trial]]:
    tasks = list(product(range(len(contests)), range(games)))
    trials: list[list[Trial]] = [[] for _ in contests]
    with (
        progress("Playing the experiments", len(tasks)) as advance,
        closing(run_batch(play_trial, contests, tasks, jobs)) as played,
    ):
        for (contest, _), trial in zip(tasks, played, strict=True):
            trials[contest].append(trial)
            advance()
    return trials
