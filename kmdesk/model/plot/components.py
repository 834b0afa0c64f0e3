"""The first two principal components, and what they are made of."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from kmdesk.arrays import Floats
from kmdesk.data.prepare.recipe import Features
from kmdesk.memory import need
from kmdesk.progress import checkpoint
from kmdesk.text import tr, trn

_BLOCK_CELLS = 1 << 18
_MOSTLY, _TITLED = 0.8, 4  # a title names the columns that hold this share, up to so many
_LISTED = 12


@dataclass(frozen=True, eq=False)
class Components:
    features: Features
    mean: Floats
    axes: Floats  # (2, d)
    explained: tuple[float, float]  # shares of the variance

    def place(self, matrix: Floats) -> Floats:
        return (matrix - self.mean) @ self.axes.T

    def title(self, axis: int) -> str:
        return tr("Component {n} ({share:.0%})", n=axis + 1, share=self.explained[axis])

    def weights(self, axis: int) -> list[tuple[str, float]]:
        """The matrix's columns, the heaviest first. The squares of the weights add up to 1."""
        order = np.argsort(-np.abs(self.axes[axis]).round(9), kind="stable")
        return [(" ".join(self.features.names[i].split()), self.axes[axis, i]) for i in order]

    def makeup(self, axis: int) -> list[str]:
        """Such as "+ length − width …", and then ever shorter ways to say it."""
        weights = self.weights(axis)
        held = np.cumsum([weight**2 for _, weight in weights])
        count = min(_TITLED, int((held < _MOSTLY).sum()) + 1)
        terms = [f"{_sign(weight)} {name}" for name, weight in weights[:count]]
        return [
            "  ".join(terms[:n]) + (" …" if held[n - 1] < _MOSTLY else "")
            for n in range(len(terms), 0, -1)
        ]

    def account(self, axis: int) -> str:
        weights = self.weights(axis)
        lines = [
            tr(
                "Component {n} holds {share:.0%} of the variance. It adds up the columns, as they "
                "are scaled for clustering, with these weights:",
                n=axis + 1,
                share=self.explained[axis],
            )
        ]
        lines += [f"{_sign(weight)}{abs(weight):.2f}  {name}" for name, weight in weights[:_LISTED]]
        if (rest := len(weights) - _LISTED) > 0:
            lines.append(trn("and {n} lighter column", "and {n} lighter columns", rest))
        return "\n".join(lines)


def _sign(weight: float) -> str:
    return "−" if weight < 0 else "+"


def blocks(matrix: Floats) -> Iterator[slice]:
    size = max(256, _BLOCK_CELLS // matrix.shape[1])
    for start in range(0, len(matrix), size):
        checkpoint(start / len(matrix))
        yield slice(start, start + size)


def principal_components(features: Features) -> Components:
    matrix = features.matrix
    # LAPACK works in several copies of what it decomposes.
    need(5 * 8 * min(matrix.shape) * matrix.shape[1])
    mean = matrix.mean(axis=0)
    if len(matrix) < matrix.shape[1]:
        _, singular, directions = np.linalg.svd(matrix - mean, full_matrices=False)
        variances = singular**2
    else:
        scatter = np.zeros((matrix.shape[1],) * 2)
        for block in blocks(matrix):
            centred = matrix[block] - mean
            scatter += centred.T @ centred / len(matrix)
        variances, vectors = np.linalg.eigh(scatter)
        variances, directions = variances[::-1].clip(0), vectors.T[::-1]
    axes, shares = np.zeros((2, matrix.shape[1])), [0.0, 0.0]
    for i, direction in enumerate(directions[:2]):
        # The sign is arbitrary: fix it, so that the picture does not flip after an edit.
        axes[i] = direction * np.sign(direction[np.abs(direction).round(6).argmax()])
        shares[i] = float(variances[i] / (variances.sum() or 1))
    return Components(features, mean, axes, (shares[0], shares[1]))
