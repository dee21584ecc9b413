"""Noticing what calls for a decision at once: a new phase, or something that scouting found."""

from hairspring.agent.phases import PHASE_NAMES, phase_after
from hairspring.game.observation import Observation

# Each is news the first time that its field is above zero.
SIGHTINGS = {
    "seen_factory": "It has found an enemy factory.",
    "seen_bomber": "The enemy has bombers.",
    "seen_static_artillery": "The enemy has static artillery.",
    "own_commander_threat": "The enemy is near its commander.",
}


class Lookout:
    def __init__(self) -> None:
        self.phase = 0
        self._unseen = dict(SIGHTINGS)

    def news_in(self, observation: Observation) -> str:
        """In sentences; empty if there is none."""
        news = [self._unseen.pop(name) for name in tuple(self._unseen) if observation[name] > 0]
        before, self.phase = self.phase, phase_after(self.phase, observation)
        if self.phase != before:
            news.append(f"A new phase: {PHASE_NAMES[self.phase]}.")
        return " ".join(news)
