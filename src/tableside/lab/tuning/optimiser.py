"""Suggests settings where there are too many to sweep, by Optuna's tree-structured estimator."""

from collections.abc import Sequence
from typing import Any

from tableside.lab.varying import Setting, Space


class Optimiser:
    def __init__(self, space: Space) -> None:
        import optuna

        optuna.logging.set_verbosity(optuna.logging.ERROR)
        sampler = optuna.samplers.TPESampler(seed=space.usual.seed % 2**32, n_startup_trials=16)
        self._study, self._values = optuna.create_study(sampler=sampler), space.values
        self._asked: list[optuna.Trial] = []

    def ask(self, count: int) -> list[Setting]:
        self._asked = [self._study.ask() for _ in range(count)]
        return [tuple(_one(trial, *it) for it in self._values.items()) for trial in self._asked]

    def tell(self, misses: Sequence[float]) -> None:
        for trial, miss in zip(self._asked, misses, strict=True):
            self._study.tell(trial, miss)


def _one(trial: Any, name: str, values: Sequence[Any]) -> object:
    """Numbers keep their order, so that what is learnt of one holds for its neighbours."""
    if all(type(value) is int for value in values):
        return sorted(values)[trial.suggest_int(name, 0, len(values) - 1)]
    return values[trial.suggest_categorical(name, range(len(values)))]
