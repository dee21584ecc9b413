"""Reads the lines that the referee gadget writes to the engine's log."""

import hashlib
import re
from collections import defaultdict
from urllib.parse import unquote

from hairspring.bridge.spring.match import EngineMatch
from hairspring.bridge.spring.script import alliances
from hairspring.game.clock import FRAMES_PER_SECOND
from hairspring.game.result import MatchResult, Provenance, UnitTally
from hairspring.game.setup import Position

# Anchored, so that nothing said in the chat can pass for one.
_REPORT = re.compile(r"(?:\[[tf]=[-\d:.]+\])* ?referee 1 (.*)")


class Referee:
    def __init__(self, match: EngineMatch) -> None:
        self._match = match
        self._starts: dict[int, Position] = {}
        self._digest = hashlib.sha256()
        self._tallies: dict[int, dict[str, UnitTally]] = defaultdict(dict)
        self.frame: int | None = None
        """The latest heard of; None while the engine is loading."""
        self.result: MatchResult | None = None

    def hear(self, line: str) -> bool:
        """Whether the line was the referee's."""
        report = _REPORT.fullmatch(line)
        if report is None or self.result is not None:
            return False
        self._digest.update(report[1].encode())
        match report[1].split():
            case ["frame", frame] if frame.isdecimal():  # a warning can cut a printed line
                self.frame = int(frame)
            case ["start", team, x, z]:
                self._starts[int(team)] = float(x), float(z)
            case ["tally", team, name, built, lost, damage]:
                tally = UnitTally(int(built), int(lost), float(damage))
                self._tallies[int(team)][unquote(name)] = tally
            case ["end", ended_by, *numbers]:
                self.result = self._result(ended_by, *(int(float(each)) for each in numbers))
        return True

    def _result(
        self,
        ended_by: str,
        frame: int,
        winner: int,
        even_seconds: int,
        peak: int,
        unit_seconds: int,
    ) -> MatchResult:
        return MatchResult(
            provenance=self._provenance(),
            seed=self._match.seed,
            winning_alliance=alliances(self._match)[winner] if winner >= 0 else None,
            ended_by="time" if ended_by == "time" else "kill",
            game_seconds=frame / FRAMES_PER_SECOND,
            even_seconds=even_seconds,
            peak_units=peak,
            unit_ticks=unit_seconds * FRAMES_PER_SECOND,
            digest=self._digest.hexdigest()[:16],
            tallies=tuple(self._tallies[team] for team in range(len(self._match.players))),
        )

    def _provenance(self) -> Provenance:
        setup, ruleset, game_map = (
            self._match.setup,
            self._match.game.ruleset,
            self._match.map.game_map,
        )
        teams = tuple(
            team.model_copy(update={"start": self._starts.get(number, team.start)})
            for number, team in enumerate(setup.teams)
        )
        return Provenance(
            "spring",
            setup.model_copy(update={"teams": teams}),
            *(game_map.name, game_map.content_hash, ruleset.name, ruleset.content_hash),
        )
