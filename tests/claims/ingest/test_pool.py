"""Tasks are handed out ahead, but only so far."""

import gc
import sys
from concurrent.futures import ThreadPoolExecutor

from claims.ingest.scheduling.pool import in_order, workers


def test_heavy_tasks_are_handed_out_less_far_ahead_than_light_ones():
    sizes, handed_out = [1, 1, 1, 1, 1, 4, 4, 4], []

    def task(number):
        handed_out.append(number)
        return lambda: -number

    with ThreadPoolExecutor(2) as pool:
        results = in_order(pool, range(len(sizes)), task, ahead=4, weight=sizes.__getitem__)
        seen = [(result, len(handed_out) - number) for number, result in results]

    assert seen == [(0, 5), (-1, 5), (-2, 4), (-3, 3), (-4, 2), (-5, 2), (-6, 2), (-7, 1)]


def test_the_interpreter_is_left_as_it_was():
    before = gc.get_threshold(), sys.getswitchinterval()
    with workers(wanted=True):
        pass
    assert (gc.get_threshold(), sys.getswitchinterval()) == before
