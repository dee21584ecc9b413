"""`adaptive`: gives each parameter the value that has gained most in situations like this one."""

from dataclasses import dataclass
from operator import itemgetter
from typing import Any

import numpy as np
import structlog

from hairspring.agent.adaptive import difficulty, levels, situation
from hairspring.agent.adaptive.acquaintance import Acquaintances, Encounter, habits_of, opponent_of
from hairspring.agent.adaptive.bearings import take_bearings
from hairspring.agent.adaptive.explanation import changes_between, in_words
from hairspring.agent.adaptive.library import Source
from hairspring.agent.adaptive.model import Verdict
from hairspring.agent.adaptive.network import Floats
from hairspring.agent.adaptive.news import Lookout
from hairspring.agent.cases.case import live_game_name
from hairspring.agent.maptree.planned import Planner
from hairspring.agent.policy import Policy
from hairspring.bridge.events import POINTS, Decision, Ended, Started
from hairspring.bridge.goal import Goal
from hairspring.game.clock import FRAMES_PER_MINUTE
from hairspring.game.observation import FIELDS, Observation
from hairspring.game.restraint import Restraint

# In observations. Without news a strategy is held for two minutes, as it was in training.
REVIEW_INTERVAL, RESTRAINT_INTERVAL = 28, 4
# A value in force is kept unless another gains this much more, so that decisions stay few.
LOYALTY_POINTS = 0.05

_RULED_OUT = levels.other_than(difficulty.WHILE_HOLDING_BACK)
_as_row = itemgetter(*FIELDS)
log = structlog.get_logger()


@dataclass(frozen=True)
class Adaptive:
    """Makes the policy. Without a `source`, each match takes the nearest experience."""

    source: Source | None = None
    planner: Planner | None = None
    """Only to find experience under the same plan. `WithPlan` is what gives it one."""
    goal: Goal = "win"
    holds_opening: bool = False
    acquaintances: Acquaintances | None = None

    def __call__(self) -> "AdaptivePolicy":
        return AdaptivePolicy(self)


class AdaptivePolicy(Policy):
    def __init__(self, options: Adaptive) -> None:
        self._options, self._lookout = options, Lookout()
        self._rows = np.zeros((0, len(FIELDS)), np.int32)
        self._count = self._reviewed_at = 0
        self._restraint = Restraint()

    def on_start(self, started: Started, generator: np.random.Generator) -> Decision:
        options, facts = self._options, (started.provenance, started.team, started.enemy_starts)
        bearings = take_bearings(*facts, options.planner, options.source)
        self._seed = started.seed
        self._opponent = opponent_of(started.provenance.setup, started.team)
        known = options.acquaintances if self._opponent else None
        past = known.recall(self._opponent) if known else []
        goal = options.goal
        self._mark = None if isinstance(goal, str) else difficulty.mark_for(goal, past)
        is_outmatched = self._mark is not None and self._mark >= difficulty.FULL_STRENGTH_MARK
        self._holds_back = goal != "win" and not is_outmatched
        self._model, self._anchor = bearings.model, bearings.findings.anchor
        self._setting = np.append(bearings.map_inputs, situation.dossier_inputs(habits_of(past)))
        self._reviewed = self._situation(situation.BEFORE_THE_START)
        self._levels = self._preferences(self._reviewed).argmax(axis=1)
        verdict = self._verdict(self._reviewed, levels.DEFAULT_POSITIONS)
        self._restraint = self._restraint_for(verdict, 0)
        said = [bearings.experience]
        if past:
            scored = sum(encounter.points for encounter in past)
            said.append(f"It remembers this opponent: it scored {scored:g} of {len(past)}.")
        said.append(_aim(goal) + " That takes its full strength." * is_outmatched)
        evidence = {"experience_differs_in": bearings.inexact, "games_remembered": len(past)}
        return self._decision(" ".join(said), verdict, evidence)

    def on_observation(self, observation: Observation) -> Decision | None:
        self._keep(observation)
        news = self._lookout.news_in(observation)
        is_due = news or self._count - self._reviewed_at >= REVIEW_INTERVAL
        is_steering = self._holds_back and self._count % RESTRAINT_INTERVAL == 0
        if not is_due and not is_steering:
            return None
        now = self._situation(self._rows[: self._count])
        verdict = self._verdict(now, levels.POSITIONS[levels.EVERY_PARAMETER, self._levels])
        before, held = self._levels, self._restraint
        self._restraint = self._restraint_for(verdict, observation.frame)
        changes = []
        if is_due:
            if not self._options.holds_opening:
                preferences = self._preferences(now)
                preferences[levels.EVERY_PARAMETER, before] += LOYALTY_POINTS
                self._levels = preferences.argmax(axis=1)
            changes = changes_between(before, self._levels, self._reviewed, now, self._model)
            self._reviewed, self._reviewed_at = now, self._count
        if not (news or changes or self._restraint != held):
            return None
        said = [news, f"It puts its chance at {verdict.win_chance:.0%}."]
        said.append(in_words(changes) if changes else "")
        said.append(_easing(held, self._restraint))
        evidence = {"changes": [vars(change) for change in changes]}
        return self._decision(" ".join(filter(None, said)), verdict, evidence)

    def on_end(self, ended: Ended) -> None:
        known = self._options.acquaintances
        if not known or not self._opponent or not self._count or ended.outcome not in POINTS:
            return
        rows = self._rows[: self._count]
        shown = situation.habits_shown(rows).tolist()
        habits = {name: round(n, 2) for name, n in zip(situation.HABIT_NAMES, shown, strict=True)}
        encounter = Encounter(
            opponent=self._opponent,
            game=live_game_name(self._seed, rows),
            points=POINTS[ended.outcome],
            mark=self._mark,
            habits=habits,
        )
        try:
            known.add(encounter)
        except OSError as error:
            log.error("opponent not remembered", opponent=self._opponent, cause=str(error))

    def _keep(self, observation: Observation) -> None:
        if self._count == len(self._rows):
            self._rows = np.resize(self._rows, (2 * self._count + 64, len(FIELDS)))
        self._rows[self._count] = _as_row(observation)
        self._count += 1

    def _situation(self, rows: situation.Rows) -> Floats:
        return np.append(situation.state_inputs(rows), self._setting)

    def _preferences(self, now: Floats) -> Floats:
        liked = levels.preferences(levels.gains_from(self._model.adaptive(now)), self._anchor)
        if self._holds_back:
            liked[_RULED_OUT] = -np.inf
        return liked

    def _verdict(self, now: Floats, positions: Floats) -> Verdict:
        if not self._holds_back:
            return self._model.verdict(now, positions)
        return difficulty.verdict_from(self._model.gauged_share(now))

    def _restraint_for(self, verdict: Verdict, frame: int) -> Restraint:
        if not self._holds_back:
            return Restraint()
        if self._mark is None:
            return difficulty.restraint_for_a_draw(verdict.share)
        return difficulty.restraint_for_a_mark(verdict.share, self._mark, frame / FRAMES_PER_MINUTE)

    def _decision(self, reason: str, verdict: Verdict, evidence: dict[str, Any]) -> Decision:
        judged = {name: round(value, 3) for name, value in vars(verdict).items()}
        return Decision(
            levels.strategy_at(self._levels),
            reason,
            self._lookout.phase,
            judged | evidence,
            restraint=self._restraint,
        )


def _aim(goal: Goal) -> str:
    if isinstance(goal, str):
        return "It plays to win." if goal == "win" else "It plays to keep the game even."
    return f"It plays to win {goal:.0%} of its games."


def _easing(before: Restraint, after: Restraint) -> str:
    if before == after:
        return ""
    if not after:
        return "It plays at full strength."
    way = "holds back more" if after.thrift > before.thrift or not before else "holds back less"
    return f"It {way}: thrift {after.thrift:g}, mercy {after.mercy:g}."
