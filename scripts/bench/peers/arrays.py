"""Times the Python package on two arrays, and prints the seconds and then the sum of the distances.

    arrays.py TABLE PAIRS

PAIRS has two nodes on each line. The seconds include starting the server, as the command's include its start.
"""

import sys
import time

import numpy as np

import hoptable

sources, targets = np.loadtxt(sys.argv[2], dtype=np.int64, ndmin=2).T.copy()
start = time.perf_counter()
with hoptable.open(sys.argv[1]) as t:
    distances = t.distances(sources, targets)
    seconds = time.perf_counter() - start
print(seconds, int(distances[np.isfinite(distances)].sum()))
