"""A policy of your own. In this folder: hairspring play --policy reactive:Reactive,alarm=300"""

from hairspring.agent.policy import Policy
from hairspring.bridge.events import Decision
from hairspring.game.strategy import Strategy


class Reactive(Policy):
    """Scouts, answers aircraft with anti-air, and digs in while it is losing the exchange."""

    def __init__(self, alarm=400):
        self.alarm = alarm  # unit value, of enemy aircraft or of net losses

    def on_start(self, started, generator):
        # Chance comes only from `generator`, so that a seed fixes the match.
        group = int(generator.integers(8, 17))
        self.opening = self.playing = Strategy(max_scouts=6, max_group_size=group)
        return Decision(self.opening, f"Opens with scouts, and attacks in groups of {group}.")

    def on_observation(self, observation):
        wanted, reasons = self.opening, []
        if observation["seen_aircraft"] > self.alarm:
            wanted = wanted.changed(air_defence=14)
            reasons.append("The enemy has aircraft.")
        if observation["lost_value"] - observation["killed_value"] > self.alarm:
            wanted = wanted.changed(max_defences=15, max_group_size=24)
            reasons.append("We are losing more than we kill.")
        if wanted == self.playing:
            return None  # the strategy in force stays
        self.playing = wanted
        return Decision(wanted, " ".join(reasons) or "The danger has passed.")
