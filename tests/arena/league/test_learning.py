"""The learner, on made-up games whose truth is known."""

import numpy as np
import pytest

from hairspring.agent.adaptive import levels
from hairspring.agent.adaptive.network import Network
from hairspring.agent.adaptive.schooling import Findings, Schooling
from hairspring.agent.adaptive.situation import INPUT_NAMES
from hairspring.arena.league import descent, learning
from hairspring.arena.league.bouts import MOMENT, Game
from hairspring.arena.league.sparring import Kind, Sparrer
from hairspring.game.strategy import PARAMETERS

BOMBERS = INPUT_NAMES.index("seen_bomber_share")
AIR_DEFENCE, SCOUTS = (list(PARAMETERS).index(name) for name in ("air_defence", "max_scouts"))


def test_slopes_agree_with_finite_differences():
    generator = np.random.default_rng(1)
    layers = tuple(generator.normal(size=shape) for shape in ((4, 5), (6, 2)))
    network = Network(np.array([[1.0, 0, 2], [2, 1, 0.5]]), layers)
    inputs, targets = generator.normal(size=(7, 3)), generator.normal(size=(7, 2))
    slopes = descent._slopes(network, inputs, lambda outputs: outputs - targets)
    for layer, slope in zip(layers, slopes, strict=True):
        for place in np.ndindex(layer.shape):
            losses = []
            for nudge in (1e-6, -2e-6):
                layer[place] += nudge
                losses.append(((network(inputs) - targets) ** 2).sum() / 2 / len(inputs))
            assert (losses[0] - losses[1]) / 2e-6 == pytest.approx(slope[place], abs=1e-3)


@pytest.mark.parametrize(
    ("carried", "expected"),
    [(0, [0.2, -0.1, 0.4, -0.3]), (1, [0.5, 0.3, 0.4, -0.3]), (0.5, [0.25, 0.1, 0.4, -0.3])],
)
def test_credit_is_carried_back_within_a_game_only(carried, expected):
    chances = np.array([0.5, 0.7, 0.6, 0.3], np.float32)
    found = learning._surprises(chances, np.array([3, 4]), np.array([1.0, 0.0]), carried)
    assert found == pytest.approx(expected, abs=1e-6)


def made_up_game(model, generator):
    """Air defence helps against bombers, and hurts without them. Scouts always help."""
    moments, edges = np.zeros((1, 2), MOMENT), []
    for team, kind in enumerate([Kind.ADAPTIVE] * 2):
        situation = np.zeros(len(INPUT_NAMES), np.float32)
        situation[BOMBERS] = generator.choice([-1, 1])
        choice = Sparrer(kind, model, "", generator).choose(situation)
        before = levels.DEFAULT_POSITIONS
        moments[0, team] = situation, before, choice.positions, choice.novelty, kind, 0.5, 0.5
        edges.append(choice.positions[AIR_DEFENCE] * situation[BOMBERS] + choice.positions[SCOUTS])
    return Game(moments, float(edges[0] - edges[1] + generator.logistic() > 0))


def test_it_learns_what_pays_and_when(monkeypatch):
    for name, regimen in learning.REGIMENS.items():
        quick = type(regimen)(**vars(regimen) | {"steady_rows": 1, "batch_rows": 256})
        monkeypatch.setitem(learning.REGIMENS, name, quick)
    middle = (0.0,) * len(PARAMETERS)
    schooling = Schooling(findings={"": Findings(rivals=[middle], best=middle)})
    generator, model = np.random.default_rng(2), learning.untrained_model(schooling)
    games = [made_up_game(model, generator) for _ in range(2000)]
    model = learning.Learning(model).improved(model, games)

    situations = np.zeros((2, len(INPUT_NAMES)), np.float32)
    situations[:, BOMBERS] = -1, 1
    gains = levels.gains_from(model.adaptive(situations))
    rise = gains[..., -1] - gains[..., 0]
    assert rise[0, AIR_DEFENCE] < -5 < 5 < min(rise[1, AIR_DEFENCE], *rise[:, SCOUTS])
