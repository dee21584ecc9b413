"""The running figures of a match, for its report."""

import numpy as np

from hairspring.bridge.spring.skirmish.report import BridgeReport
from hairspring.game.observation import FIELDS, Observation

_COUNTER_RANGE = 1 << 32


class Meter:
    def __init__(self, snapshot_frames: int) -> None:
        self._snapshot_frames = snapshot_frames
        self._counters: np.void | None = None
        self._units: list[int] = []
        self._bridge_microseconds: list[int] = []
        self._shim_totals: list[int] = []
        self._observations: list[list[int]] = []

    def add_snapshot(self, units: int, cpu_seconds: float, counters: np.void) -> None:
        self._counters = counters
        self._units.append(units)
        self._bridge_microseconds.append(round(1e6 * cpu_seconds))
        self._shim_totals.append(int(counters["cpu_microseconds"]))

    def add_observation(self, observation: Observation) -> None:
        self._observations.append([observation[name] for name in FIELDS])

    def report(self, error: str | None) -> BridgeReport:
        if self._counters is None:
            return BridgeReport(error=error or "the match ended before Hairspring could play")
        counts = self._counters
        # The shim's time for one snapshot comes with the next.
        shim = np.diff(self._shim_totals, append=self._shim_totals[-1]) % _COUNTER_RANGE
        costs = (shim + self._bridge_microseconds).tolist()
        return BridgeReport(
            error=error,
            snapshot_frames=self._snapshot_frames,
            snapshots=len(self._units),
            snapshots_dropped=counts["snapshots_dropped"],
            orders_given=counts["orders_given"],
            orders_arrived=counts["orders_arrived"],
            orders_unseen=counts["orders_unseen"],
            order_lag_frames=counts["lag_frames"] / max(counts["orders_arrived"], 1),
            worst_order_lag_frames=counts["worst_lag_frames"],
            snapshot_costs=list(zip(self._units, costs, strict=True)),
            observations=self._observations,
        )
