"""A recorded duel as one HTML page."""

from hairspring.arena.fixture import Fixture
from hairspring.arena.pages.render import render_page
from hairspring.arena.replay.packing import packed_film, packed_ground
from hairspring.arena.replay.recorder import Recorder
from hairspring.arena.replay.story import story_of
from hairspring.arena.venue import Venue
from hairspring.bridge.events import Ended
from hairspring.bridge.failure import MatchFailedError
from hairspring.game.result import MatchResult

ENGINE_TITLES = {"sim": "simulator", "spring": "Spring engine"}


def replay_page(
    venue: Venue,
    fixture: Fixture,
    recorder: Recorder,
    ending: MatchResult | MatchFailedError,
    origin: str,
) -> str:
    sides = [story_of(*each) for each in zip(fixture.sides, recorder.diaries, strict=True)]
    winner, verdict = _verdict(fixture, ending)
    return render_page(
        "replay/viewer/page.html",
        names=[side.name for side in fixture.sides],
        map_name=venue.game_map.name,
        conditions=[venue.ruleset.name, ENGINE_TITLES[venue.engine], origin],
        digest=ending.digest if isinstance(ending, MatchResult) else None,
        winner=winner,
        verdict=verdict,
        match={
            "ground": packed_ground(venue.game_map),
            "film": packed_film(recorder.film, venue.ruleset),
            "sides": sides,
        },
    )


def _verdict(fixture: Fixture, ending: MatchResult | MatchFailedError) -> tuple[int | None, str]:
    if isinstance(ending, MatchFailedError):
        # Without the path of the engine's log, since pages get passed around.
        return None, f"Unfinished: {str(ending).partition('; see ')[0]}"
    for team, side in enumerate(fixture.sides):
        if Ended.of(ending, team).outcome == "won":
            return team, f"{side.name} wins"
    return None, "Draw: " + ("time ran out" if ending.ended_by == "time" else "both sides fell")
