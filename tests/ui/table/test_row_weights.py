from PySide6.QtWidgets import QMenu


def test_the_headings_menu_weights_the_rows_and_undo_takes_it_back(user):
    user.open_text("x,y,n\n1,2,6\n3,1,2\n10,8,1\n14,9,0\n12,7,1\n")
    pane, document = user.window.table, user.session.document
    document.choose("k", 2)
    pane.view.setCurrentIndex(pane.model.index(0, 2))
    pane._add_column_commands(menu := QMenu(pane))
    next(each for each in menu.actions() if each.text() == "Weight the rows by it").trigger()
    user.settle()
    user.run()
    legend = user.window.controls.summary.legend
    sizes = {tuple(map(legend.topLevelItem(at).text, (1, 2))) for at in range(2)}
    assert sizes == {("2", "80%"), ("3", "20%")}
    user.menu("undo")
    assert (document.table.weight_column, document.table.used) == (None, [0, 1, 2])
    assert not document.runs
