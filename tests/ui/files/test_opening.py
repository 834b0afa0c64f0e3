import xlsxwriter

from kmdesk.ui.files.import_dialog import ImportDialog


def dialog_of(user):
    user.settle()
    return user.window.findChild(ImportDialog)


def test_an_ordinary_file_opens_with_no_dialog(user):
    user.open_text("a,b\n1,2\n3,5\n")
    assert dialog_of(user) is None and user.cells() == [["1", "2"], ["3", "5"]]


def test_a_doubt_opens_the_dialog_and_the_document_waits_for_the_answer(user):
    path = user.folder / "cities.csv"
    path.write_bytes("город\tлюди\nМосква\t1,300\nКазань\t1,200\n".encode("cp1251"))
    user.open(path)
    dialog = dialog_of(user)
    assert dialog.isVisible() and user.document.table.n_rows == 0
    user.choose(dialog.decimal, ".")
    user.settle()
    user.click(dialog.open_button)
    user.settle()
    assert (user.cells()[0], user.document.name) == (["Москва", "1,300"], "cities")


def test_hidden_rows_are_left_out_with_one_click(user):
    with xlsxwriter.Workbook(user.folder / "shops.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["sales", 1.5, 9, 4, 7])
        sheet.set_row(2, options={"hidden": True})
    user.open(user.folder / "shops.xlsx")
    assert "1 row is hidden" in user.notice
    user.click(user.window.area.notice.remedy_button)
    user.settle()
    assert user.document.table.left_out.rows.tolist() == [1]


def test_notes_offer_the_import_settings(user):
    user.open_text("Survey of 2020\n\na,b\n1,2\n3,5\n4,4\n")
    user.click(user.window.area.notice.remedy_button)
    assert dialog_of(user).isVisible()


def test_a_refusal_offers_them_only_if_there_is_a_file(user):
    remedy = user.window.area.notice.remedy_button
    user.open(user.folder / "absent.csv")
    assert "no file" in user.notice and remedy.isHidden()
    (user.folder / "noise.csv").write_bytes(bytes(range(256)) * 9)
    user.open(user.folder / "noise.csv")
    user.click(remedy)
    assert dialog_of(user).isVisible()


def test_import_with_settings_asks_before_work_is_lost(user):
    user.click_at(1, 1)
    (user.folder / "a.csv").write_text("a,b\n1,2\n3,5\n")
    user.answer_open(user.folder / "a.csv")
    user.menu("import")
    user.answer = "cancel"
    user.click(dialog_of(user).open_button)
    user.settle()
    assert len(user.questions) == 1 and user.document.table.names == ["x", "y"]
