import threading

import pytest

from codeq import CodeqError
from codeq.agent.tasks import Tasks


def until_canceled(signal):
    signal.wait(60)
    return "late"


def test_running_and_kept_tasks_are_bounded():
    tasks = Tasks(max_running=1, max_kept=2)
    first, second = tasks.launch(until_canceled), tasks.launch(lambda signal: "second")
    assert second.wait(0.1).status == "pending"
    with pytest.raises(CodeqError, match="2 tasks are pending"):
        tasks.launch(until_canceled)
    first.cancel()
    assert second.wait().response == "second"
    assert (first.status, first.wait().response) == ("canceled", None)
    tasks.launch(lambda signal: "third").wait()
    assert tasks.get(second.id) is second
    with pytest.raises(CodeqError, match="no task has the id"):
        tasks.get(first.id)


def test_a_task_canceled_in_the_queue_never_runs():
    tasks, ran, told = Tasks(max_running=1), [], []
    first, second = tasks.launch(until_canceled), tasks.launch(ran.append, told.append)
    second.cancel()
    second.cancel()
    first.cancel()
    tasks.launch(lambda signal: "").wait()
    assert (ran, [each.status for each in told]) == ([], ["canceled"])


def test_a_callback_may_wait_and_may_fail(caplog):
    launched = threading.Event()

    def on_done(envelope):
        raise ValueError(task.wait().response)

    task = Tasks().launch(lambda signal: launched.wait(60) and "fine", on_done)
    launched.set()
    assert task.wait(60).status == "completed"
    assert "ValueError: fine" in caplog.text
