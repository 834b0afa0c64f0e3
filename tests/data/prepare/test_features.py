import json

import numpy as np
import pytest
from sklearn import preprocessing

from kmdesk.data.prepare.auto_scale import suggest_scale
from kmdesk.data.prepare.features import Preparation, prepare
from kmdesk.data.read.reader import read_table, read_text
from kmdesk.data.table.edits import ChangeColumns
from kmdesk.data.table.table import Kind, Table
from kmdesk.engine.core.metrics import Metric
from kmdesk.engine.distance.measure import distances
from kmdesk.errors import Refusal

X = np.random.default_rng(0).lognormal(size=(5000, 3)) * [1, 10, 1000]
MIXED = "a,b,region,size\n1,10,N,small\n2,,S,large\n4,30,N,medium\n,,,small\n9,50,,large\n"


def change(table, **changes):
    return ChangeColumns({table.index(name): new for name, new in changes.items()}).apply(table)[0]


def mixed():
    size = {"used": True, "ordinal": True, "levels": ("small", "medium", "large")}
    return change(read_text(MIXED), region={"used": True}, size=size)


@pytest.mark.parametrize(
    ("scale", "scaler"),
    [
        ("none", preprocessing.FunctionTransformer()),
        ("zscore", preprocessing.StandardScaler()),
        ("minmax", preprocessing.MinMaxScaler()),
        ("robust", preprocessing.RobustScaler()),
    ],
)
def test_scales_match_scikit_learn_and_turn_back(scale, scaler):
    features = prepare(Table.from_numbers("abc", X), Preparation(scale))
    assert features.matrix.flags.c_contiguous
    np.testing.assert_allclose(features.matrix, scaler.fit_transform(X), atol=1e-12)
    np.testing.assert_allclose(features.recipe.to_user(features.matrix), X)
    np.testing.assert_allclose(features.recipe.from_user(X), features.matrix)


@pytest.mark.parametrize(("shift", "expected"), [(0, np.log(X[:, 0])), (-1, None)])
def test_log(shift, expected):
    values = X[:, 0] + shift
    features = prepare(change(Table.from_numbers("a", values), a={"log": True}), Preparation())
    if expected is None:
        expected = np.sign(values) * np.log1p(np.abs(values))
    np.testing.assert_allclose(features.matrix[:, 0], expected)
    np.testing.assert_allclose(features.recipe.to_user(features.matrix)[:, 0], values)


def test_auto_scale_is_for_spreads_more_than_threefold_apart():
    def suggested(*spreads):
        return suggest_scale(
            Table.from_numbers("abc", np.outer(np.linspace(-1, 1, 30), spreads) + 1e9)
        )

    assert [suggested(1, 2.9, 0), suggested(1, 3.1, 2)] == ["none", "zscore"]


def test_gaps_categories_and_ranks():
    features = prepare(mixed(), Preparation())
    assert features.names == ("a", "b", "region=N", "region=S", "size")
    assert features.rows.tolist() == [0, 1, 2, 4]
    assert features.matrix.tolist() == [
        [1, 10, 1, 0, 0],
        [2, 30, 0, 1, 2],
        [4, 30, 1, 0, 1],
        [9, 50, 1, 0, 2],
    ]
    assert (features.n_filled, features.n_left_out) == (2, 1)
    assert [features.matrix_column(column) for column in range(4)] == [0, 1, None, None]
    assert prepare(mixed(), Preparation(gaps="drop")).rows.tolist() == [0, 2]
    assert np.isnan(prepare(mixed(), Preparation("minmax", mixed=True)).matrix).sum() == 2


def test_a_dominant_column_is_named_only_when_unscaled():
    table = Table.from_numbers(["a", "b", "income"], X)
    assert "income decides nearly everything" in prepare(table, Preparation()).notes[0]
    assert not prepare(table, Preparation("zscore")).notes


@pytest.mark.parametrize("scale", ["zscore", "minmax", "robust"])
def test_constant_and_nearly_constant_columns(scale):
    matrix = prepare(
        Table.from_numbers("ab", [[0.1, 0]] * 9 + [[0.1, 5]]), Preparation(scale)
    ).matrix
    assert not matrix[:, 0].any()
    assert np.isfinite(matrix).all()
    assert matrix[-1, 1] > matrix[0, 1]


def test_a_recipe_is_applied_without_refitting():
    fitted = prepare(mixed(), Preparation("zscore"))
    recipe = fitted.recipe
    np.testing.assert_array_equal(recipe.apply(mixed()).matrix, fitted.matrix)
    new = recipe.apply(read_text("SIZE;Region;B;A\nlarge;s;;2,0\nlarge;West;10;1\n"))
    np.testing.assert_array_equal(new.matrix[0], fitted.matrix[1])
    assert new.matrix[1, 2:4].tolist() == [0, 0]
    assert new.columns == (3, 2, 1, 0)
    assert "new category of region" in new.notes[-1]
    with pytest.raises(Refusal, match="lacks 2 columns that were clustered on: b, size"):
        recipe.apply(read_text("a,region\n1,N\n"))


def test_gower_matches_r(shared):
    nominal = {"kind": Kind.CATEGORY, "used": True}
    ordinal = nominal | {"ordinal": True}
    table = read_table(shared / "r-cluster" / "flower.csv")
    table = change(table, V1=nominal, V2=nominal, V3=nominal, V4=nominal, V5=ordinal, V6=ordinal)
    matrix = prepare(table, Preparation("minmax", mixed=True)).matrix
    expected = json.loads((shared / "r-cluster" / "expected.json").read_bytes())
    triangle = expected["daisy"]["flower_gower"]["lower_triangle_rows_2_to_n"]
    ours = distances(matrix, matrix, Metric("gower"))[np.tril_indices(18, -1)]
    np.testing.assert_allclose(ours, np.concatenate(triangle), atol=1e-6)


def test_ticked_dates_and_identifiers_are_numbers():
    table = read_text("id,day,a\n7,1970-01-03,1\n9,1970-02-01,2\n")
    table = change(table, id={"used": True}, day={"used": True})
    assert prepare(table, Preparation()).matrix.tolist() == [[7, 2, 1], [9, 31, 2]]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (Table.from_numbers("xy", []), "no rows"),
        (change(Table.from_numbers("x", [1]), x={"used": False}), "No column is in use"),
        (Table.from_numbers("x", [np.nan]), "no values"),
        (Table.from_numbers("x", [1, 1e200]), "Row 2 of x is too large"),
        (change(Table.from_numbers("x", range(600)), x={"kind": Kind.TEXT}), "600 different"),
    ],
)
def test_refusals(table, cause):
    with pytest.raises(Refusal, match=cause):
        prepare(table, Preparation())


def test_a_row_without_a_cluster_is_given_its_own_reason():
    table = read_text("a,b,c\n1,2,3\n4,absent,6\n7,,\n2,5,1\n8,3,9\n6,7,2\n9,9,4\n")
    features = prepare(table, Preparation())
    assert "“absent” in row 2 of b" in features.why_absent(table, 1)
    assert "too many gaps" in features.why_absent(table, 2)


def test_a_row_with_words_and_gaps_is_counted_once():
    table = read_text("a,b,c\n1,2,3\n4,5,6\nx,y,\n2,5,1\n8,3,9\n6,7,2\n")
    assert sum("no cluster" in note for note in prepare(table, Preparation()).notes) == 1
