import numpy as np
import pytest


def captions(user):
    user.press_player("first")
    found = [user.caption]
    while not user.session.playback.at_end:
        user.keys("Right", user.canvas)
        found.append(user.caption)
    return found


def test_the_kmeans_exercise_has_its_four_passes(user):
    user.menu("example kmeans")
    user.run()
    said = captions(user)
    assert said[1::2] == [
        "Pass 1: each point joins its nearest centre. Cost 9.26.",
        "Pass 2: 2 points change cluster. Cost 6.888.",
        "Pass 3: 1 point changes cluster. Cost 6.2924.",
        "Pass 4: no point changes cluster. Cost 5.984167.",
    ]
    assert said[-1].startswith("Finished: no point changes cluster.")
    user.window.area.player.slider.setValue(3)
    cloud = user.canvas.shown.cloud
    assert (cloud.labels + 1).tolist() == [2, 1, 2, 1, 2, 1, 2, 2, 1, 1]
    assert np.flatnonzero(cloud.labels != cloud.previous).tolist() == [0, 3]
    user.keys("Left", user.canvas)
    assert (user.canvas.shown.cloud.labels + 1).tolist() == [1, 1, 2, 2, 2, 1, 2, 2, 1, 1]
    assert user.canvas.shown.centers_at(0.5)[0] == pytest.approx([6.3, 3.46])


def test_the_kmedoids_exercise_falls_from_20_to_18(user):
    user.menu("example kmedoids")
    user.run()
    said = captions(user)
    assert said[:3] == [
        "Start: the medoids are X2, X8.",
        "Each point joins its nearest medoid. Cost 20.",
        "Try X7 for X8: cost 22, S = +2, rejected.",
    ]
    assert said[-1] == "Finished: no swap lowers the cost. Cost 18."


def test_the_caption_says_when_a_cluster_is_reseeded(user):
    user.open_text("x,y\n0,0\n1,0\n5,0\n6,2\n")
    user.document.change(k=2, start_centers=((3, 0), (100, 100)))
    user.run()
    assert any("Cluster 2 was empty and is re-seeded" in text for text in captions(user))
    assert user.document.runs[0].sizes.tolist() == [2, 2]


def test_space_pauses_and_plays_to_the_end(user):
    user.menu("example kmeans")
    user.click(user.window.controls.run_button)
    user.settle()
    playback = user.session.playback
    user.keys("Space", user.canvas)
    assert not playback.playing
    user.choose(user.window.area.player.speed, "10")
    user.keys("Space", user.canvas)
    user.qtbot.waitUntil(lambda: not playback.playing)
    assert playback.at_end


def test_live_mode_follows_a_drag_and_shows_the_shift(user):
    user.open_text("x,y\n0,0\n1,0\n2,0\n1,1\n1,6\n9,0\n9,9\n9,8\n8,9\n")
    user.document.change(algorithm="both", k=2, start_rows=(1, 6))
    user.click(user.window.controls.live)
    user.settle()
    means, medoids = (run.centers[0] for run in user.document.runs)
    user.drag((1, 6), (0.5, 5), (0, 4))
    user.settle()
    new_means, new_medoids = (run.centers[0] for run in user.document.runs)
    assert new_means[1] < means[1]
    assert np.array_equal(new_medoids, medoids)
    left, right = ([a.text for a in canvas.shown.arrows] for canvas in user.window.area.canvases)
    assert left[0].startswith("mean moved 0.")
    assert right == ["medoid moved 0"]
