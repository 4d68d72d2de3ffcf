"""Fits a log-logistic accelerated failure time model: a regression of log times, some of them censored.

Every coefficient has a normal prior, so a set of indicator columns with one spread is a random effect, which
the survival libraries do not offer. The posterior is taken to be normal (Laplace's approximation).
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse
from scipy.special import expit, log_expit, softmax

Vector = NDArray[np.float64]

# The prior of the log of the logistic's scale. The floor keeps equal times from giving a scale of 0.
_LOG_SCALE, _LOG_SCALE_SPREAD, _LEAST_SCALE = -1.0, 1.0, 0.02


@dataclass(frozen=True)
class Fit:
    """The coefficients' posterior, and how far each log time lies above what the model expects.

    `scores` are the log likelihood's slopes. Unlike `residuals`, they allow for censoring and are bounded.
    """

    mean: Vector
    covariance: Vector
    residuals: Vector
    scores: Vector


def fit(
    design: sparse.csr_array,
    times: Vector,
    ended: NDArray[np.bool_],
    priors: Sequence[tuple[float, Vector]],
) -> Fit:
    """Regress log `times` on `design`. Where `ended` is false, the true time is only known to be longer.

    Each of `priors` is a probability, and a standard deviation about 0 for every coefficient. The result is
    their average, weighted by how well each explains the times.
    """
    logs, events, transposed = np.log(times), ended.astype(float), design.T.tocsr()
    precisions = [np.append(spreads, _LOG_SCALE_SPREAD) ** -2 for _, spreads in priors]

    def terms(values: Vector) -> tuple[float, float, Vector, Vector]:
        free = np.exp(_LOG_SCALE + values[-1])
        scale = _LEAST_SCALE + free
        z = (logs - design @ values[:-1]) / scale
        return scale, free / scale, z, (1 + events) * expit(z) - events

    def cost(values: Vector) -> tuple[float, Vector]:
        scale, share, z, slope = terms(values)
        likelihood = events @ (log_expit(z) - np.log(scale)) + log_expit(-z).sum()
        gradient = np.append(transposed @ slope / scale, share * (slope @ z - events.sum()))
        return precisions[0] @ values**2 / 2 - likelihood, precisions[0] * values - gradient

    def curvature(values: Vector) -> Vector:
        scale, share, z, slope = terms(values)
        bend = (1 + events) * expit(z) * expit(-z)
        mixed = bend * z + slope
        matrix = np.empty((len(values), len(values)))
        matrix[:-1, :-1] = (transposed @ design.multiply(bend[:, None] / scale**2)).toarray()
        matrix[-1, :-1] = matrix[:-1, -1] = share * (transposed @ mixed) / scale
        matrix[-1, -1] = share**2 * (mixed @ z) + share * (1 - share) * (events.sum() - slope @ z)
        matrix += np.diag(precisions[0])
        return matrix

    start = np.zeros(len(precisions[0]))
    best = optimize.minimize(cost, start, jac=True, hess=curvature, method="trust-exact", tol=1e-2)

    # Near the mode the likelihood is normal too, so the other priors need no fit of their own.
    pull, covariances, evidence = best.hess @ best.x, [], []
    for (probability, _), precision in zip(priors, precisions, strict=True):
        covariances.append(covariance := np.linalg.inv(best.hess + np.diag(precision - precisions[0])))
        fitness = pull @ covariance @ pull + np.linalg.slogdet(covariance)[1] + np.log(precision).sum()
        evidence.append(np.log(probability) + fitness / 2)
    weights, means = softmax(evidence), np.array(covariances) @ pull
    mean = weights @ means
    covariance = np.tensordot(weights, covariances, 1) + (weights * (means - mean).T) @ (means - mean)
    scale, _, z, scores = terms(best.x)
    return Fit(mean[:-1], covariance[:-1, :-1], scale * z, scores)
