"""Waits for a condition, however busy the machine is."""

import time


def wait_until(holds, explain=lambda: "the condition never held", seconds=120):
    deadline = time.monotonic() + seconds
    while not holds():
        if time.monotonic() > deadline:
            raise AssertionError(explain())
        time.sleep(0.05)
