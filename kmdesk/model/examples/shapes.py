"""Made-up point sets that show where the algorithms do well and badly."""

import numpy as np

from kmdesk.arrays import Floats
from kmdesk.text import tr


def shape_names() -> dict[str, str]:
    return {
        "blobs": tr("Blobs"),
        "outliers": tr("Blobs with outliers"),
        "unequal": tr("Unequal sizes"),
        "rings": tr("Rings"),
        "moons": tr("Moons"),
        "uniform": tr("Uniform"),
    }


def generate(shape: str, rows: int, groups: int, seed: int) -> Floats:
    """(rows, 2), about ten units across, with more decimals as the rows multiply."""
    rng = np.random.default_rng(seed)
    group = np.arange(rows) % groups
    noise = rng.normal(size=(rows, 2))
    if shape == "uniform":
        points = rng.uniform(0, 10, (rows, 2))
    elif shape == "rings":
        radius = 4.5 * (group + 0.4) / (groups - 0.6)
        points = 5 + _on_circle(rng.uniform(0, 2 * np.pi, rows)) * radius[:, None] + 0.15 * noise
    elif shape == "moons":
        arc = 3 * _on_circle(rng.uniform(0, np.pi, rows))
        arc[:, 1] = np.where(group % 2, 1.3 - arc[:, 1], arc[:, 1])
        arc[:, 0] += 3 * group + 3.2 * (group // 2)
        points = arc + np.array([3.5, 4.5]) + 0.2 * noise
    else:
        spread = np.full(groups, 1.05 / np.sqrt(groups))
        if shape == "unequal":
            shares = np.geomspace(1, 0.08, groups)
            group = rng.choice(groups, rows, p=shares / shares.sum())
            spread *= 1.7 * np.sqrt(shares)
        points = _spread_out(groups, rng)[group] + spread[group, None] * noise
        if shape == "outliers":
            count = max(1, rows // 30)
            turn = _on_circle(rng.uniform(0, np.pi / 2, count))
            points[-count:] = 5 + turn * rng.uniform(9, 14, (count, 1))
    return np.round(points, 2 if rows <= 2000 else 4)


def _on_circle(angles: Floats) -> Floats:
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _spread_out(count: int, rng: "np.random.Generator") -> Floats:
    """Each centre is the one of a few random places that lies farthest from those before it."""
    centers = rng.uniform(1, 9, (1, 2))
    while len(centers) < count:
        places = rng.uniform(1, 9, (12, 2))
        gaps = np.linalg.norm(places[:, None] - centers, axis=2).min(axis=1)
        centers = np.vstack([centers, places[gaps.argmax()]])
    return centers
