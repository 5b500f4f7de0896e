"""How true `measure` is, on simulated tables.

python -m benchmarks.measuring [CLIPS] [SEED] [KIND…]
"""

import sys
from collections import Counter, defaultdict

import numpy as np

from carrom.lessons import measure
from tests.lessons.clips import KINDS, any_clip, errors_of


def print_errors(rows):
    """For each constant, `rows` has every clip's miss and stated error."""
    for name, found in rows.items():
        misses, errors = np.array(found).T
        print(
            f"  {name}: in {len(found)} clips; median miss {np.median(misses):+.4f}; median error",
            f"{np.median(errors):.4f}; {np.mean(abs(misses) < 1.96 * errors):.0%} hold;",
            f"{np.sum(abs(misses) > 4 * errors)} are over four errors out",
        )


def main(count=200, seed=4200, *kinds):
    for kind in kinds or KINDS:
        rng = np.random.default_rng([int(seed), KINDS.index(kind)])
        rows, refusals, misfits = defaultdict(list), Counter(), Counter()
        for number in range(int(count)):
            truths, table = any_clip(kind, rng, number)
            try:
                found = measure(table)
            except ValueError as error:
                refusals[str(error)[:60]] += 1
                continue
            misfits.update(" ".join(it.split()[:4]) for it in found.misfits or ["none"])
            for name, row in errors_of(found, truths).items():
                rows[name].append(row)
        held = [abs(miss) < 1.96 * error for each in rows.values() for miss, error in each]
        print(
            f"{kind}: {refusals.total()} of {count} refused; {np.mean(held):.0%} of intervals hold"
        )
        print_errors(rows)
        print(f"  misfits: {dict(misfits)}\n  refusals: {dict(refusals)}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
