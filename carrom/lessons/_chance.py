"""Random numbers for a lesson's code: the same for every pupil, whatever other pages draw."""

import random
from functools import cache
from types import ModuleType

import numpy as np


def fix_chance() -> None:
    """So that a notebook's random numbers are the same when it is compiled as on its page."""
    random.seed(0)
    np.random.seed(0)  # noqa: NPY002


def own_random() -> ModuleType:
    """A page's `random`."""
    module, own = ModuleType("random"), random.Random(0)
    for name, value in vars(random).items():
        is_shared = isinstance(getattr(value, "__self__", None), random.Random)
        setattr(module, name, getattr(own, name) if is_shared else value)
    return module


def own_numpy() -> ModuleType:
    """A page's `numpy`. Its `random` is made only when asked for, as that is slow to import."""
    module, chance = ModuleType("numpy"), cache(_own_numpy_random)
    vars(module).update(vars(np))
    vars(module).pop("random", None)
    vars(module)["__getattr__"] = lambda name: chance() if name == "random" else getattr(np, name)
    return module


def _own_numpy_random() -> ModuleType:
    module, own = ModuleType("numpy.random"), np.random.RandomState(0)
    vars(module).update(vars(np.random), ranf=own.random_sample, sample=own.random_sample)
    vars(module).update({it: getattr(own, it) for it in np.random.__all__ if hasattr(own, it)})
    return module
