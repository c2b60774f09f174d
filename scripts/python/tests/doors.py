"""Python's part in the Go test that asks every door the same questions, cmd/hoptable/doors_test.go.

It reads the questions as JSON, and prints each answer as rows of numbers, with None for no way.
"""

import itertools
import json
import math
import sys

import hoptable

q = json.load(sys.stdin)
sources, targets, limits = q["Sources"], q["Targets"], q["Within"]


def number(state):
    name = "{:g},{:g}".format(*state) if isinstance(state, tuple) else state
    return q["States"].index(name)


with hoptable.open(q["Path"]) as t:
    pairs = list(itertools.product(sources, targets))
    near = t.near(sources, targets, within=limits[0])
    nearest = t.near(sources, targets, nearest=2)
    reach = t.reach(sources, targets, limits, sum={"jobs": q["Jobs"]})
    answers = {
        "pairs": zip(t.distances(pairs), t.distances(pairs, q["Second"]), strict=True),
        "matrix": t.matrix(sources, targets),
        "near": [(number(a), number(b), d) for a, b, d in zip(*near, strict=True)],
        "nearest": [(number(a), number(b), d) for a, b, d in zip(*nearest, strict=True)],
        "reach": zip(*list(reach.values())[1:], strict=True),
        "centrality": zip(*list(t.centrality(sources, targets).values())[1:], strict=True),
    }
for name, rows in answers.items():
    answers[name] = [[None if math.isinf(x) else float(x) for x in row] for row in rows]
json.dump(answers, sys.stdout)
