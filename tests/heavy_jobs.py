"""Heavy work for the workers' tests. A worker imports this by name."""

import os
import time

from hordekeeper.errors import IllegalError


def process_id(progress):
    return os.getpid()


def count_to(last, progress):
    for number in range(1, last + 1):
        progress(number / last)
    return last


def take(seconds, progress):
    progress(0.5)
    time.sleep(seconds)


def refuse(progress):
    raise IllegalError("There is no party.")


def divide_by_zero(progress):
    return 1 / 0


def die(progress):
    os._exit(1)
