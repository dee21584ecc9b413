import pytest

from hairspring.bridge.spring import content
from hairspring.bridge.spring.match import EngineMatch, SkirmishAi
from hairspring.bridge.spring.skirmish.install import SHORT_NAME, install_ai
from hairspring.bridge.spring.skirmish.options import AiOptions
from hairspring.game.ruleset import bundled_ruleset
from hairspring.game.setup import duel
from hairspring.player.seat import compile_player
from hairspring.sim.maps.catalogue import load_map


@pytest.fixture(scope="session")
def live_match(engine, tmp_path_factory):
    """Makes a match on the bundled game. A player is `AiOptions`, or None for an idle team."""
    data_dir = tmp_path_factory.mktemp("spring")
    install_ai(data_dir)
    compile_player()

    def player(options: AiOptions | None):
        if options is None:
            return SkirmishAi("NullAI", must_build=False)
        return SkirmishAi(SHORT_NAME, options=options.as_script_options(), must_build=False)

    def make(*players, seconds, setup=None, **changes):
        fields = {
            "setup": (setup or duel()).model_copy(update={"time_limit_seconds": seconds}),
            "players": tuple(map(player, players)),
            "game": content.exported_game(bundled_ruleset()),
            "map": content.exported_map(load_map("divide")),
            "data_dirs": (data_dir,),
        }
        return EngineMatch(**fields | changes)

    return make
