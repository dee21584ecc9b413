"""A match as `play` shows it: a line that follows the game, each decision, and the result."""

from typing import Any, Self

from rich.console import Console
from rich.live import Live
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from hairspring.agent.phases import PHASE_NAMES, phase_after
from hairspring.arena.engines import Played, Spectator
from hairspring.arena.fixture import Pairing, first_entrants_team
from hairspring.arena.venue import Venue
from hairspring.bridge.events import Decision, Ended
from hairspring.bridge.payloads import decision_as_payload
from hairspring.cli.output import printable
from hairspring.game.observation import Observation
from hairspring.game.result import MatchResult
from hairspring.game.strategy import Strategy

AGENTS_TEAM = first_entrants_team(0)
MARGIN = 7
CHANGE_COLUMN_WIDTH = 48
WINNERS = {"won": "agent", "lost": "opponent", "draw": None}


class Commentary(Spectator):
    def __init__(self, console: Console, venue: Venue, pairing: Pairing) -> None:
        self._console, self._venue, self._pairing = console, venue, pairing
        self._decisions: list[tuple[float, Decision]] = []
        self._phases: list[tuple[float, int]] = []
        self._heading_seconds: float | None = None
        self._latest: Observation | None = None
        self._live = Live(
            console=console, get_renderable=self._status, transient=True, refresh_per_second=8
        )

    def __enter__(self) -> Self:
        pairing = self._pairing
        ours, theirs = (printable(name) for name in pairing.names)
        pace = f"real time x{pairing.speed:g}" if pairing.speed else "lock step"
        self._console.print(
            Text.assemble(
                (ours, "bold cyan"),
                " against ",
                (theirs, "bold magenta"),
                " on ",
                (printable(self._venue.game_map.name), "bold"),
                (f"   seed {pairing.master_seed}, {pace}", "dim"),
            )
        )
        self._announce(0.0, 0)
        if self._console.is_terminal:
            self._live.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._live.stop()

    def on_observation(self, team: int, observation: Observation) -> None:
        if team == AGENTS_TEAM:
            self._latest, phase = observation, self._phases[-1][1]
            if (later := phase_after(phase, observation)) > phase:
                self._announce(observation.game_seconds, later)

    def on_decision(self, team: int, game_seconds: float, decision: Decision) -> None:
        if team != AGENTS_TEAM:
            return
        before = self._decisions[-1][1] if self._decisions else Decision(Strategy(), "")
        self._decisions.append((game_seconds, decision))
        if game_seconds != self._heading_seconds:
            is_same_play = (decision.strategy, decision.plan) == (before.strategy, before.plan)
            if is_same_play and decision.restraint != before.restraint:
                thrift, mercy = decision.restraint.thrift, decision.restraint.mercy
                restraint = f"Restraint: thrift {thrift:.0%}, mercy {mercy:.0%}"
                self._print_at(game_seconds, Text(restraint, "dim"), is_spaced=False)
                return
            self._announce(game_seconds, min(decision.phase, len(PHASE_NAMES) - 1))
        parts: list[Table | Text] = [Text(printable(decision.reason))]
        if (plan := decision.plan) != before.plan:
            parts.append(Text.assemble((f"Plan {plan}", "bold"), f": {plan.in_words()}."))
        for part in (*parts, self._changes(before.strategy, decision.strategy)):
            self._console.print(Padding(part, (0, 0, 0, MARGIN), expand=False))

    def conclude(self, result: MatchResult) -> None:
        ours, theirs = (printable(name) for name in self._pairing.names)
        draw = "time ran out" if result.ended_by == "time" else "both commanders died"
        verdicts = {
            "won": Text(f"The agent ({ours}) wins.", "bold green"),
            "lost": Text(f"The opponent ({theirs}) wins.", "bold red"),
            "draw": Text(f"A draw: {draw}.", "bold yellow"),
        }
        self._print_at(result.game_seconds, verdicts[Ended.of(result, AGENTS_TEAM).outcome])
        lines = [
            f"{who} built {sum(t.built for t in tally.values())} units "
            f"and lost {sum(t.lost for t in tally.values())}."
            for who, tally in zip(("The agent", "The opponent"), result.tallies, strict=False)
        ]
        for line in (*lines, f"Digest {result.digest}"):
            self._console.print(" " * MARGIN + line, style="dim")

    def document(self, played: Played) -> dict[str, Any]:
        result = played.result
        return {
            "policy": self._pairing.names[0],
            "opponent": self._pairing.names[1],
            "map": self._venue.game_map.name,
            "engine": self._venue.engine,
            "seed": self._pairing.master_seed,
            "winner": WINNERS[Ended.of(result, AGENTS_TEAM).outcome],
            "ended_by": result.ended_by,
            "game_seconds": result.game_seconds,
            "even_minutes": result.even_seconds / 60,
            "cpu_seconds": played.cpu_seconds,
            "digest": result.digest,
            "phases": [{"game_seconds": seconds, "phase": n} for seconds, n in self._phases],
            "decisions": [
                {"game_seconds": seconds, **decision_as_payload(decision)}
                for seconds, decision in self._decisions
            ],
            **played.details,
        }

    def _announce(self, game_seconds: float, phase: int) -> None:
        self._heading_seconds = game_seconds
        if self._phases and phase <= self._phases[-1][1]:
            self._print_at(game_seconds, Text("A decision", "cyan"))
        else:
            self._phases.append((game_seconds, phase))
            title = f"Phase {phase}: {PHASE_NAMES[phase]}"
            self._print_at(game_seconds, Text(title, "bold cyan"))

    def _print_at(self, game_seconds: float, text: Text, is_spaced: bool = True) -> None:
        self._console.print(Text.assemble("\n" * is_spaced, (_clock(game_seconds), "dim"), text))

    def _changes(self, before: Strategy, after: Strategy) -> Table | Text:
        changes = list(after.differences(before).items())
        if not changes:
            return Text("No parameter changes.", "dim")
        columns = max(1, (self._console.width - MARGIN) // CHANGE_COLUMN_WIDTH)
        height = -(-len(changes) // columns)
        table = Table.grid(padding=(0, 1))
        for row in range(height):
            cells = []
            for name, value in changes[row::height]:
                colour = "green" if value > before[name] else "yellow"
                cells += [
                    Text(name, "dim"),
                    Text(f"{before[name]:g} ->", "dim", justify="right"),
                    Text(f"{value:<6g}", colour),
                ]
            table.add_row(*cells)
        return table

    def _status(self) -> Text:
        if (seen := self._latest) is None:
            return Text("")
        return Text.assemble(
            (_clock(seen.game_seconds), "dim"),
            (f"{seen['own_units']} units", "cyan"),
            f", {seen['own_extractor_count']} extractors, "
            f"{seen['metal_income_per_minute'] / 60:.0f} metal a second; ",
            (f"{seen['seen_units']} enemies known", "magenta"),
        )


def _clock(game_seconds: float) -> str:
    minutes, seconds = divmod(int(game_seconds), 60)
    return f"{minutes:2}:{seconds:02}".ljust(MARGIN)
