import docx

from kmdesk.ui.export.exercises import ExercisesDialog
from tests.ui.export.test_outputs import answer_in_turn, read


def test_the_key_cannot_take_the_place_of_the_questions(user):
    user.answer = "save"
    answer_in_turn(user, "sheet.html", "sheet.html", "key.docx")
    user.menu("exercises")
    dialog = user.window.findChild(ExercisesDialog)
    user.choose(dialog.kind, "distances")
    assert [box.isVisible() for box in dialog.numbers] == [True, False, False]
    user.type_into(dialog.count, 2)
    user.click(dialog.save)
    user.settle()
    assert len(user.questions) == 1 and "is for the question sheet" in user.questions[0]
    assert "Exercise 2" in read(user, "sheet.html") and "Closest" not in read(user, "sheet.html")
    key = docx.Document(user.folder / "key.docx")
    assert sum(line.text.startswith("Closest") for line in key.paragraphs) == 2
