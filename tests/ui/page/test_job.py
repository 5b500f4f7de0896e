import pytest

from carrom._ui.page import job
from carrom._ui.page.panel import Panel, is_named
from carrom._ui.runtime.scheduler import Scheduler
from tests.ui.tab import ManualScheduler


class WithTimers(ManualScheduler):
    has_timers = True


@pytest.fixture
def working(monkeypatch):
    """A job whose every step is a slice."""
    for name in ("_AT_ONCE", "_SLICE"):
        monkeypatch.setattr(job, name, -1)
    scheduler = WithTimers()
    made = job.Job(Panel(scheduler))
    return made, scheduler.guarded(made.start), scheduler


def steps(count, result):
    yield from (n / count for n in range(count))
    return result()


def test_a_newer_job_drops_the_older_and_the_bar_follows(working):
    (made, start, scheduler), results = working, []
    start(steps(1000, lambda: "older"), results.append)
    while scheduler.now < 1.1:
        scheduler.tick()
    assert 'value="0.5' in made.bar.value
    start(steps(3, lambda: "newer"), results.append)
    assert not is_named(made.bar, "hidden")
    while scheduler.queue:
        scheduler.tick()
    assert (results, is_named(made.bar, "hidden")) == (["newer"], True)


def test_with_no_event_loop_even_slow_work_is_done_at_once(monkeypatch):
    monkeypatch.setattr(job, "_AT_ONCE", -1)
    scheduler, results = Scheduler(), []
    scheduler.guarded(job.Job(Panel(scheduler)).start)(steps(3, lambda: "done"), results.append)
    assert results == ["done"]


@pytest.mark.logs_errors
def test_a_job_that_fails_is_reported_and_its_bar_goes(working):
    (made, start, scheduler), errors = working, []
    scheduler.failed.subscribe(errors.append)
    start(steps(3, lambda: 1 / 0), print)
    while scheduler.queue:
        scheduler.tick()
    assert (list(map(type, errors)), is_named(made.bar, "hidden")) == ([ZeroDivisionError], True)
