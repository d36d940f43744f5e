"""Fits the signals' weights, so that a softmax over each shortlist picks the labelled files."""

import numpy as np

from benchmarks.ranking.measuring import Floats, Measured

_SHRINK = 0.3  # pulls every weight towards 0
_TIE = 2.0  # pulls a signal's two weights together, since labelled reports are few
# The loss is (1 - p**q) / q. Unlike -log p, it gives up on a label that no weights can reach.
_Q = 0.3
_STEPS = 300
_RATE = 0.15


def fit(data: Measured) -> Floats:
    """A row of weights for questions and one for reports, none below 0. Adam, projected."""
    data = data.only(data.relevant.any(axis=1))
    fitted = np.ones((2, data.signals.shape[2]))
    mean, square = np.zeros_like(fitted), np.zeros_like(fitted)
    for step in range(1, _STEPS + 1):
        gradient = _gradient(data, fitted)
        mean += 0.1 * (gradient - mean)
        square += 0.05 * (gradient**2 - square)
        direction = mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.95**step)) + 1e-8)
        fitted = np.maximum(0, fitted - _RATE * (1 - step / _STEPS) * direction)
    return fitted


def held_out(data: Measured, folds: int | None = None) -> Floats:
    """Each query's NDCG@10 with weights fitted on other trees. By default a fold is one tree."""
    trees = sorted(set(zip(data.groups, data.trees, strict=True)))
    folds = min(folds or len(trees), len(trees))
    scores = np.zeros(len(data.trees))
    for fold in range(folds):
        unseen = np.isin(data.trees, [tree for _, tree in trees[fold::folds]])
        scores[unseen] = data.only(unseen).ndcg(fit(data.only(~unseen)))
    return scores


def _gradient(data: Measured, fitted: Floats) -> Floats:
    scores = data.scores(fitted)
    chances = np.exp(np.maximum(-50, scores - scores.max(axis=1, keepdims=True)))
    chances /= chances.sum(axis=1, keepdims=True)
    pulls = data.relevant / data.relevant.sum(axis=1, keepdims=True) * chances**_Q
    by_score = chances * pulls.sum(axis=1, keepdims=True) - pulls
    by_query = (by_score[:, None, :] @ data.signals)[:, 0]
    by_kind = np.array([~data.is_report, data.is_report]) @ by_query
    return np.asarray(by_kind + _SHRINK * fitted + _TIE * (fitted - fitted[::-1]))
