"""Which answers a server works on at once."""

import gc
import threading
import weakref

from codeq.core.observer import Observer, observing
from codeq.hub.admission import Admission


class WaitedError(Exception):
    pass


class Impatient(Observer):
    def progress(self, activity, done, total):
        raise WaitedError


def waits(admission, files):
    try:
        with observing(Impatient()), admission.opening(files):
            return False
    except WaitedError:
        return True


def test_an_answer_waits_only_if_it_does_not_fit_beside_the_others():
    admission = Admission(3000)
    with observing(Impatient()):
        with admission.opening(2000), admission.opening(1000), admission.opening(5):
            assert waits(admission, 1000)
        with admission.opening(9000):
            assert waits(admission, 1000)
        assert not waits(admission, 3000)  # those that gave up hold no place


def test_a_large_answer_is_not_overtaken():
    admission, waiting, done = Admission(3000), threading.Event(), []

    class Patient(Observer):
        def progress(self, activity, done, total):
            waiting.set()

    def large():
        with observing(Patient()), admission.opening(3000):
            done.append(True)

    with admission.opening(1000):
        (thread := threading.Thread(target=large)).start()
        waiting.wait()
        assert waits(admission, 1000)
        assert not done
    thread.join()
    assert done


def test_what_a_large_answer_left_is_freed_before_the_next():
    admission = Admission(3000)
    with admission.opening(3000):
        cycle = Observer()
        cycle.own, left = cycle, weakref.ref(cycle)
        gc.collect()  # it is now old
    del cycle
    with admission.opening(1000):
        assert left() is None
