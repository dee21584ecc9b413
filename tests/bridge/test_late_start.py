from concurrent.futures import Future

from hairspring.agent.direct import Direct
from hairspring.bridge.late_start import LateStart


def test_nothing_waits_for_the_start_and_nothing_is_lost(started, diarist, nth_observation):
    analysis, seen = Future(), [nth_observation(n) for n in range(1, 8)]
    link = LateStart(Direct(diarist()), analysis)
    assert [*map(link.observe, seen[:6]), link.poll()] == [None] * 7
    analysis.set_result(started)
    assert link.poll().reason == "saw 5"
    link.observe(seen[6])
    assert diarist.diaries == [[started, *seen]]
