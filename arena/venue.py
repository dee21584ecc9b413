"""Where matches are played: an engine, a ruleset and a map."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from hairspring.arena.feature_cache import cached_enemy_starts
from hairspring.game.errors import BadInputError
from hairspring.game.gamemap import GameMap
from hairspring.game.maps.archive import ARCHIVE_SUFFIXES
from hairspring.game.maps.candidates import EnemyStart
from hairspring.game.maps.installed import MUTATOR_ENDING, installed, name_key
from hairspring.game.result import Engine, Provenance
from hairspring.game.ruleset import Ruleset, bundled_ruleset, read_ruleset
from hairspring.game.setup import MatchSetup, duel
from hairspring.sim.maps.catalogue import load_map, map_path


@dataclass(frozen=True)
class Venue:
    ruleset: Ruleset
    game_map: GameMap
    engine: Engine = "sim"
    setup: MatchSetup = field(default_factory=duel)
    """Its teams have no names yet."""
    map_path: Path | None = None
    game_path: Path | None = None
    """The archives of a real Spring map and game. With none, ours are exported for the engine."""

    @property
    def provenance(self) -> Provenance:
        game_map, ruleset = self.game_map, self.ruleset
        facts = game_map.name, game_map.content_hash, ruleset.name, ruleset.content_hash
        return Provenance(self.engine, self.setup, *facts)

    @property
    def placed(self) -> Provenance:
        """With the start that each team will have."""
        from hairspring.sim.opening import with_starts  # numba is slow to import

        return replace(self.provenance, setup=with_starts(self.setup, self.game_map))

    def on(self, engine: Engine) -> "Venue":
        """Itself if it is there already, so that its analysis of the map is kept."""
        return self if engine == self.engine else replace(self, engine=engine)

    def with_factions(self, factions: Sequence[str | None]) -> "Venue":
        """By team. None leaves the choice to the seed."""
        teams = (
            team.model_copy(update={"faction": name and self.ruleset.faction_for(name, 0, 0)})
            for team, name in zip(self.setup.teams, factions, strict=True)
        )
        return self.with_setup(teams=tuple(teams))

    def with_setup(self, **changes: object) -> "Venue":
        return replace(self, setup=self.setup.model_copy(update=changes))

    @cached_property
    def map_features(self) -> dict[str, str]:
        """Between the map's first two starts. For records: a policy gets `enemy_starts`."""
        from hairspring.game.maps.features import map_features

        return map_features(self.game_map, *self.game_map.starts[:2])

    def enemy_starts(self, team: int) -> tuple[EnemyStart, ...]:
        return self._enemy_starts_by_team[team]

    def opening_features(self, team: int) -> dict[str, str]:
        """As that team takes them to be until it finds the enemy."""
        return self.enemy_starts(team)[0].features

    @cached_property
    def _enemy_starts_by_team(self) -> list[tuple[EnemyStart, ...]]:
        setup = self.placed.setup
        return [cached_enemy_starts(setup, team, self.game_map) for team in range(len(setup.teams))]


def game_path(given: Path) -> Path:
    """A path, or the start of an archive's name in the user's Spring data directories."""
    path = given.expanduser()
    if path.exists() or len(path.parts) != 1 or path.suffix.lower() == ".toml":
        return path
    games = {k: g for k, g in installed("games").items() if not g.name.endswith(MUTATOR_ENDING)}
    key = name_key(path.name)
    found = [games[key]] if key in games else [g for k, g in games.items() if k.startswith(key)]
    if len(found) != 1:
        if not games:
            raise BadInputError(f"{given} is no file, and no Spring game is installed")
        listed = ", ".join(game.name for game in found or games.values())
        problem = "fits several games" if found else "is no file, nor one of the installed games"
        raise BadInputError(f"{given} {problem}: {listed}")
    return found[0]


def open_venue(map_name: str, game: Path | None = None, engine: Engine = "sim") -> Venue:
    """`game` is a ruleset file, or the archive of a Spring game."""
    venue = Venue(bundled_ruleset(), load_map(map_name), engine, map_path=map_path(map_name))
    if game is None:
        return venue
    game = game_path(game)
    if game.suffix.lower() not in ARCHIVE_SUFFIXES:
        return replace(venue, ruleset=read_ruleset(game))
    from hairspring.arena.imported import imported_ruleset  # slow, like all that is Spring's

    return replace(venue, ruleset=imported_ruleset(game), game_path=game)
