"""What the bridge tells a launcher about its match."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from hairspring.bridge.failure import MatchFailedError
from hairspring.game.atomic import written_atomically
from hairspring.game.errors import first_problem


class BridgeReport(BaseModel):
    format: Literal[1] = 1
    error: str | None = None
    """Why the match may not be counted."""
    snapshot_frames: int = 0
    snapshots: int = 0
    snapshots_dropped: int = 0
    orders_given: int = 0
    orders_arrived: int = 0
    orders_unseen: int = 0
    """Never found in their unit's queue: refused, done at once, or given to a unit that died."""
    order_lag_frames: float = 0.0
    """The mean, from a snapshot until its order is in the unit's queue."""
    worst_order_lag_frames: int = 0
    snapshot_costs: list[tuple[int, int]] = []
    """For each snapshot, its units and the CPU microseconds that shim and bridge spent on it."""
    observations: list[list[int]] = []
    """Columns are `game.observation.FIELDS`."""

    def write(self, path: Path) -> None:
        with written_atomically(path) as file:
            file.write(self.model_dump_json().encode())


def read_report(path: Path) -> BridgeReport:
    try:
        return BridgeReport.model_validate_json(path.read_bytes())
    except FileNotFoundError:
        raise MatchFailedError("Hairspring's bridge left no report; see the engine's log") from None
    except ValidationError as error:
        raise MatchFailedError(f"{path}: {first_problem(error)}") from None
