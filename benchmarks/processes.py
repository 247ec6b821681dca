"""What a Python process costs, from its start to its end."""

import os
import subprocess
import sys
import time
from typing import NamedTuple


class Cost(NamedTuple):
    cpu: float
    seconds: float
    megabytes: float


def cost_of(*arguments: object) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, status, used = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return Cost(used.ru_utime + used.ru_stime, time.perf_counter() - start, used.ru_maxrss / 1024)
