"""One side of one match, as the agent follows it: events in any order in, answers out."""

import sys
from typing import Any

import structlog

from hairspring.agent.direct import Direct, guarded
from hairspring.agent.policy import PolicyMaker
from hairspring.bridge.events import Decision, Ended
from hairspring.bridge.messages import (
    MAX_COUNT,
    PROTOCOL_VERSION,
    BadMessageError,
    Event,
    StartedMessage,
)
from hairspring.bridge.payloads import decision_as_payload, started_from_payload
from hairspring.game.clock import FRAMES_PER_SECOND
from hairspring.game.observation import FIELDS, Observation
from hairspring.game.strategy import Strategy

_ALL_ZERO = dict.fromkeys(FIELDS, 0)
log = structlog.get_logger()


def answer(kind: str, count: int = 0, revision: int = 0, **more: object) -> Any:
    return {"v": PROTOCOL_VERSION, "type": kind, "count": count, "revision": revision, **more}


class ServedSide:
    def __init__(self, name: str, message: StartedMessage, make_policy: PolicyMaker) -> None:
        started = started_from_payload(message["match"])
        self._fields = [sys.intern(field) for field in message["fields"]]
        if "frame" not in self._fields:
            raise BadMessageError("fields: 'frame' is missing")
        self._name = name
        self._count = self._revision = self._decided_at = 0
        self._decision: Decision | None = None
        self._is_published = True
        teams = started.provenance.setup.teams
        log.info(
            "match started" if message["count"] == 0 else "match joined",
            side=name,
            map=started.provenance.map_name,
            engine=started.provenance.engine,
            opponents=[t.name for t in teams if t.alliance != teams[started.team].alliance],
        )
        if absent := set(FIELDS).difference(self._fields):
            log.warning("fields read as 0", side=name, not_sent=sorted(absent))
        self._link = Direct(guarded(make_policy))
        self._note(self._link.start(started), 0, message["count"])

    def take(self, event: Event) -> Any:
        """Feeds the policy what is new to it, and says how things stand."""
        if event["type"] == "observation" and event["count"] == self._count + 1:
            self._feed(event["values"], event["count"])
        elif event["type"] == "history" and event["first"] <= self._count + 1:
            for row in event["rows"][self._count + 1 - event["first"] :]:
                self._feed(row, event["count"])
        if self._count < event["count"]:
            return answer("need_history", self._count, self._revision)
        if event["type"] == "ended":
            ended = Ended(event["outcome"], event["game_seconds"])
            self._link.end(ended)
            log.info("match ended", side=self._name, **vars(ended))
            return answer("closed", self._count, self._revision)
        # The game's revision is the higher if an earlier agent set it.
        if not self._is_published or (self._decision and event["revision"] > self._revision):
            if (latest := max(self._revision, event["revision"])) == MAX_COUNT:
                raise BadMessageError("revision: there is none higher")
            self._revision, self._is_published = latest + 1, True
        if self._decision is None or event["revision"] >= self._revision:
            return answer("ack", self._count, self._revision)
        decision = decision_as_payload(self._decision)
        return answer(
            "strategy", self._count, self._revision, decided_at=self._decided_at, decision=decision
        )

    def _feed(self, values: list[int], games_count: int) -> None:
        if len(values) != len(self._fields):
            raise BadMessageError(f"{len(values)} values for {len(self._fields)} fields")
        observation = Observation(_ALL_ZERO)
        observation.update(zip(self._fields, values, strict=False))
        frame = observation["frame"]
        self._count += 1
        self._note(self._link.observe(observation), frame, games_count)

    def _note(self, decision: Decision | None, frame: int, games_count: int) -> None:
        if decision is None:
            return
        before = self._decision.strategy if self._decision else Strategy()
        self._decision, self._decided_at, self._is_published = decision, self._count, False
        log.info(
            "decision" if self._count >= games_count else "decision while catching up",
            side=self._name,
            game_seconds=round(frame / FRAMES_PER_SECOND, 1),
            phase=decision.phase,
            reason=decision.reason,
            changed=decision.strategy.differences(before),
            plan=str(decision.plan),
            **vars(decision.restraint),
            evidence=decision.evidence,
        )
