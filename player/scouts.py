"""Sends scouts to find the enemy's base, and then to keep the picture fresh."""

from hairspring.game.clock import FRAMES_PER_SECOND
from hairspring.game.compiled import compiled
from hairspring.game.memory import frames_unseen
from hairspring.game.paths import can_get_to
from hairspring.game.terrain import Terrain
from hairspring.game.view import MOVE
from hairspring.player.mind import SCOUTING, Mind
from hairspring.player.objectives import place_to_search
from hairspring.player.orders import draw, is_idle, issue

TRIP_FRAMES = 70 * FRAMES_PER_SECOND
BASE_NEWS_KEEPS_FRAMES = 120 * FRAMES_PER_SECOND


@compiled
def run_scouts(mind: Mind, terrain: Terrain) -> None:
    for index in range(mind.census.scouts.count):
        unit = mind.now.own[mind.census.scouts.rows[index]]
        task, gait = mind.tasks[unit.id], mind.rules.kinds[unit.type].gait
        if task.job == SCOUTING and not is_idle(mind, unit) and mind.now.frame < task.review_frame:
            continue
        x, z = mind.enemy.home.x, mind.enemy.home.z
        is_stale = frames_unseen(mind.memory, terrain, x, z) > BASE_NEWS_KEEPS_FRAMES
        if not is_stale or draw(mind) < 0.3 or not can_get_to(terrain, gait, unit.x, unit.z, x, z):
            by_metal = mind.enemy.target_count > 0 and draw(mind) < 0.7
            x, z = place_to_search(mind, terrain, gait, unit.x, unit.z, by_metal)
        if issue(mind, unit.id, MOVE, 0, x, z, 0):
            task.job, task.review_frame = SCOUTING, mind.now.frame + TRIP_FRAMES
