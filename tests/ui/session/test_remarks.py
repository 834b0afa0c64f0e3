import numpy as np

from kmdesk.model.explain.profiles import measure_stability, profile, stability_text
from kmdesk.ui.canvas.area import CanvasArea
from tests.engine.algorithms.kmeans.oracle import blobs


def notice_after_run(user, X, k):
    user.open_text("spend,visits\n" + "".join(f"{x:.3f},{y:.3f}\n" for x, y in X))
    user.document.change(k=k)
    user.session.run(animate=False)
    user.settle()
    return user.window.findChild(CanvasArea).notice


def test_a_far_row_is_named_never_stable_and_left_out_at_a_click(user):
    notice = notice_after_run(user, np.vstack([blobs(40, 2, 2)[0], [[9000, 9000]]]), 2)
    (run,) = user.document.runs
    assert notice.text().endswith("itself: row 41.")
    assert "row 41" in profile(run).descriptions[run.labels[40]]
    assert stability_text(measure_stability(run).jaccard[run.labels[40]]) == "too small to test"
    user.click(notice.remedy_button)
    user.settle()
    (run,) = user.document.runs
    assert (run.sizes.tolist(), run.labels[40], notice.text()) == ([20, 20], -1, "")


def test_taming_is_said_and_undone_at_a_click(user):
    notice = notice_after_run(user, np.random.default_rng(0).lognormal(5, (1.3, 0.1), (300, 2)), 3)
    assert notice.text().endswith("the clusters: spend.")
    user.click(notice.remedy_button)
    user.settle()
    assert user.document.runs[0].features.recipe.scale == "zscore"
