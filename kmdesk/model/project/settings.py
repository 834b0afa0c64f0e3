"""Settings in a project file."""

import math
from typing import Any

from kmdesk.data.prepare.features import GAPS, SCALES
from kmdesk.data.table.saved import checked, require
from kmdesk.engine.core.spec import KMEANS, KMEDOIDS, METHODS, STARTS
from kmdesk.model.project.values import load_number, load_whole, save_number
from kmdesk.model.settings import BOTH, MAX_K, Settings, metric_names


def save_settings(settings: Settings) -> dict[str, Any]:
    return vars(settings) | {
        "p": save_number(settings.p),
        "start_rows": [int(row) for row in settings.start_rows],
        "start_centers": [list(map(save_number, center)) for center in settings.start_centers],
    }


def load_settings(saved: dict[str, Any], n_rows: int) -> Settings:
    def choice(name: str, *choices: str) -> str:
        require(saved[name] in choices)
        return str(saved[name])

    rows = tuple(load_whole(row, 0, n_rows - 1) for row in checked(saved["start_rows"], list))
    centers = tuple(
        tuple(map(load_number, checked(center, list)))
        for center in checked(saved["start_centers"], list)
    )
    require(not (rows and centers) and len(set(map(len, centers))) <= 1 and all(centers))
    require(not math.isnan(load_number(saved["p"])))
    return Settings(
        algorithm=choice("algorithm", KMEANS, KMEDOIDS, BOTH),
        # A larger k could not run, and the window would lay out a starting centre for each.
        k=min(load_whole(saved["k"], 1), max(MAX_K, n_rows)),
        kmeans_method=choice("kmeans_method", *METHODS[KMEANS]),
        kmedoids_method=choice("kmedoids_method", *METHODS[KMEDOIDS]),
        metric=choice("metric", *metric_names()),
        p=load_number(saved["p"]),
        init=choice("init", "", *STARTS[KMEANS], *STARTS[KMEDOIDS]),
        start_rows=rows,
        start_centers=centers,
        seed=load_whole(saved["seed"]),
        restarts=load_whole(saved["restarts"], 1),
        max_iter=load_whole(saved["max_iter"], 1),
        scale=choice("scale", "auto", *SCALES),
        auto_scale=choice("auto_scale", *SCALES),
        gaps=choice("gaps", *GAPS),
    )
