import numpy as np
import pytest

from hairspring.agent.cases.case import Adoption
from hairspring.agent.cases.conditions import Conditions
from hairspring.agent.cases.shelves import CaseBase
from hairspring.agent.cbr.experience import experience_of, index_path
from hairspring.agent.cbr.index import build_index
from hairspring.agent.settings import Indexing
from hairspring.game.strategy import Strategy, random_strategy

PAPER = Indexing(cluster_share=0.1, held_out_share=0.2)


@pytest.fixture
def cases(toy_case):
    return [toy_case(f"{n:02}", lead) for n, lead in enumerate(np.linspace(-0.9, 0.9, 20))]


def test_features_share_a_scale_and_clusters_are_a_tenth_within_phases(cases):
    index = build_index(cases, PAPER)
    assert index.values.astype(float).std(axis=1)[[0, 4]] == pytest.approx([1, 1], abs=0.01)
    assert len(set(index.clusters)) == len(index.centre_phases) == 80
    assert (index.centre_phases[index.clusters] == index.phases).all()


def test_a_feature_that_is_constant_but_for_rounding_is_not_blown_up(cases):
    for case in cases:
        case.observations["own_commander_health_permille"][:] = 700
    assert np.abs(build_index(cases, PAPER).values).max() < 10


def test_a_games_index_follows_its_lead_and_then_holds_its_result(cases, toy_case):
    short = toy_case("short", 0.5, outcome="lost")
    short.observations.update({name: each[:20:2] for name, each in short.observations.items()})
    fitness = build_index([*cases, short], PAPER).fitness
    assert (np.diff(fitness[:20, 35]) > 0).all() and fitness[0, 35] < -80 < 80 < fitness[19, 35]
    assert fitness[20, 17] > 0 and (fitness[20, 19:] == -100).all()


def test_accuracy_is_measured_on_matches_that_the_weights_never_saw(toy_case):
    # Every fifth match is held out, and only those go to the side that is far behind.
    cases = [
        toy_case(f"{n:02}", sign * (-0.9 if n % 5 == 4 else 0.05), outcome=outcome, team=team)
        for n in range(20)
        for team, sign, outcome in ((0, 1, "won"), (1, -1, "lost"))
    ]
    index = build_index(cases, PAPER)
    assert index.weights[3, 1] < 0
    assert (index.held_out_games, index.held_out_accuracy[-1]) == (4, 0)


def test_the_strategy_of_a_moment_is_the_one_then_in_force(toy_case):
    early, late = Strategy(max_scouts=1), Strategy(max_scouts=9)
    switching = toy_case(adoptions=(Adoption(500, early), Adoption(2000, late)))
    index = build_index([toy_case(), switching, toy_case()], PAPER)
    assert [index.strategy(1, frame) for frame in (0, 1999, 2000)] == [early, early, late]
    assert index.strategy(0, 9999) == index.strategy(2) == Strategy()


def test_a_record_follows_the_parameter_that_wins_games(toy_case):
    generator = np.random.default_rng(0)
    pairs = [(random_strategy(generator), random_strategy(generator)) for _ in range(300)]
    cases = [
        toy_case(
            str(n), 0.5 if own["max_builders"] > foe["max_builders"] else -0.5, own, opponent=foe
        )
        for n, (own, foe) in enumerate(pairs)
    ]
    builders = [own["max_builders"] for own, _ in pairs]
    assert np.corrcoef(build_index(cases, PAPER).records, builders)[0, 1] > 0.85


def test_the_cached_index_is_reused_until_cases_or_settings_change(cases, toy_provenance):
    def loaded(settings=PAPER):
        experience_of.cache_clear()
        shelf = CaseBase().shelf(Conditions.of(toy_provenance))
        return experience_of(shelf, settings).index, index_path(shelf)

    CaseBase().add(cases[:10])
    built, path = loaded()
    written = path.stat().st_mtime_ns
    read = loaded()[0]
    assert path.stat().st_mtime_ns == written
    assert all(np.array_equal(array, vars(read)[name]) for name, array in vars(built).items())
    CaseBase().add(cases[10:])
    assert len(loaded()[0].results) == 20
    whole = path.read_bytes()
    shorter, unreadable = whole.replace(b"(80,)", b"(70,)"), whole.replace(b"{'descr", b"('descr")
    for damaged in (b"", whole[:999], shorter, unreadable):
        assert damaged != whole
        path.write_bytes(damaged)
        assert len(loaded()[0].centre_phases) == 80
    assert len(loaded(PAPER.model_copy(update={"cluster_share": 0.2}))[0].centre_phases) == 160
