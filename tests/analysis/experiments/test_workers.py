import os
import time
from contextlib import closing

import loky
import pytest

from noisyor_core.analysis.experiments.workers import spread
from noisyor_core.errors import InputError

pytestmark = pytest.mark.skipif(loky.cpu_count() < 2, reason="needs two cores")

ENDLESS = range(10**9)


def work(label, then=lambda: None):
    """Work that tells where it was done. A closure travels to the workers by value."""
    home = os.getpid()

    def piece(number):
        time.sleep(0.001)
        if os.getpid() != home:
            then()
        return label, number, os.getpid() != home

    return piece


def until_spread(results):
    seen = [next(results)]
    while not seen[-1][2]:
        seen.append(next(results))
    return seen


def test_the_first_results_do_not_wait_for_workers_and_the_rest_keep_their_order():
    with closing(spread(work("a"), ENDLESS, 2)) as results:
        seen = until_spread(results) + [next(results) for _ in range(200)]
    assert not seen[0][2]
    assert all(in_worker for *_, in_worker in seen[-200:])
    assert [number for _, number, _ in seen] == list(range(len(seen)))


def test_jobs_share_the_workers_without_mixing_and_one_outlives_the_other():
    first, second = spread(work("a"), ENDLESS, 2), spread(work("b"), ENDLESS, 2)
    with closing(first), closing(second):
        until_spread(first)
        seen = until_spread(second)
        for _ in range(100):
            assert next(first)[0] == "a"
            seen.append(next(second))
        first.close()
        seen += [next(second) for _ in range(500)]
    assert [each[:2] for each in seen] == [("b", number) for number in range(len(seen))]


def test_one_worker_means_this_process():
    assert not any(in_worker for *_, in_worker in spread(work("a"), range(1000), 1))


def test_a_worker_that_dies_is_reported_and_the_next_job_gets_new_ones():
    with pytest.raises(InputError, match="worker process was ended"):
        list(spread(work("a", then=lambda: os._exit(1)), ENDLESS, 2))
    with closing(spread(work("b"), ENDLESS, 2)) as results:
        assert until_spread(results)[-1][0] == "b"
