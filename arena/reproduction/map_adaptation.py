"""The map paper's findings: the tree, each map's classification, and its games."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from hairspring.agent.maptree.id3 import Node, entropy, gain
from hairspring.agent.maptree.table import published_tree
from hairspring.arena.reproduction import significance
from hairspring.arena.reproduction.adaptation import Trials
from hairspring.arena.reproduction.published import VariedMap, published
from hairspring.arena.reproduction.schedule import PAPERS_TREE, TREES, UNPLANNED, Cell, Method
from hairspring.arena.reproduction.significance import Estimate
from hairspring.arena.reproduction.trials import Trial
from hairspring.arena.venue import Venue
from hairspring.game.maps.bands import PAPER_BANDS


@dataclass(frozen=True)
class Record:
    wins: int
    draws: int
    losses: int

    @classmethod
    def of(cls, trials: Sequence[Trial]) -> "Record":
        outcomes = Counter(trial.outcome for trial in trials)
        return cls(outcomes["won"], outcomes["draw"], outcomes["lost"])


@dataclass(frozen=True)
class TreeGames:
    method: Method
    record: Record
    share: Estimate
    """Of wins."""
    first_games: Record
    """As many as the paper played."""
    plan: str
    """The commonest."""


@dataclass(frozen=True)
class MapResult:
    published: VariedMap
    published_share: Estimate
    features: dict[str, str]
    rows: dict[str, float]
    """The share of games that the paper's tree classified as each row of Table 2."""
    trees: list[TreeGames]


@dataclass(frozen=True)
class Split:
    """A node of the tree, as ID3 saw it."""

    path: str
    examples: int
    entropy_bits: float
    gain_bits: dict[str, float]
    feature: str


@dataclass(frozen=True)
class LearnedTree:
    examples: int
    reproduced: int
    """Examples for which the tree gives the table's own plan."""
    leaves: int
    splits: list[Split]
    """The root and its children, of which the paper speaks."""


@dataclass(frozen=True)
class MapFindings:
    tree: LearnedTree
    maps: list[MapResult]
    published_share: Estimate
    shares: dict[str, Estimate]
    """Of wins on all the maps, by the method's label."""


def map_findings(trials: Trials, venues: Mapping[str, Venue]) -> MapFindings:
    paper = published().map_adaptation

    def pooled(tree: Method) -> Estimate:
        cells = (Cell(each.stand_in, UNPLANNED, tree) for each in paper.maps)
        return _wins([trial for cell in cells for trial in trials[cell]])

    wins = sum(each.computer.wins for each in paper.maps)
    return MapFindings(
        learned_tree(),
        [_map_result(trials, each, venues[each.stand_in]) for each in paper.maps],
        significance.published_share(wins, paper.trials * len(paper.maps)),
        {tree.label: pooled(tree) for tree in TREES},
    )


def learned_tree() -> LearnedTree:
    tree = published_tree()

    def split(node: Node, path: dict[str, str]) -> Split:
        examples = [each for each in tree.examples if path.items() <= each.features.items()]
        return Split(
            ", ".join(f"{feature} = {band}" for feature, band in path.items()),
            len(examples),
            entropy(examples),
            {feature: gain(examples, feature) for feature in PAPER_BANDS if feature not in path},
            str(node.feature),
        )

    root = tree.root
    below = (split(node, {str(root.feature): band}) for band, node in root.branches.items())
    return LearnedTree(
        len(tree.examples),
        sum(tree.decide(each.features).plan == each.plan for each in tree.examples),
        leaf_count(root),
        [split(root, {}), *below],
    )


def leaf_count(node: Node) -> int:
    return sum(map(leaf_count, node.branches.values())) or 1


def _wins(trials: Sequence[Trial]) -> Estimate:
    return significance.share([trial.outcome == "won" for trial in trials])


def _map_result(trials: Trials, original: VariedMap, venue: Venue) -> MapResult:
    played = published().map_adaptation.trials
    games = {tree: trials[Cell(original.stand_in, UNPLANNED, tree)] for tree in TREES}
    rows = Counter(str(trial.map_row) for trial in games[PAPERS_TREE])
    return MapResult(
        original,
        significance.published_share(original.computer.wins, played),
        {feature: venue.map_features[feature] for feature in PAPER_BANDS},
        {row: count / rows.total() for row, count in rows.most_common()},
        [
            TreeGames(
                tree,
                Record.of(each),
                _wins(each),
                Record.of(each[:played]),
                Counter(trial.plan for trial in each).most_common(1)[0][0],
            )
            for tree, each in games.items()
        ],
    )
