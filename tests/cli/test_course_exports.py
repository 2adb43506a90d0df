"""A class's export grades as it was downloaded. docs/exports.md says where each layout comes from."""

import json

from course_support import ALL_POINTS, ANSWERS, PACK
from export_support import WRONG, ExportTest, Tree, answers, own_problems, zipped

RIGHT = ANSWERS["twice.lox"]
# `twice` is worth 4 points.
MOST = ALL_POINTS - 4
CANVAS: Tree = {
    **{f"smithjo_102_{9000 + number}_{name}": text for number, (name, text) in enumerate(ANSWERS.items())},
    "smithjo_103_9010_answers-1.zip": zipped(answers(twice=WRONG)),
    "müllerzoë_LATE_104_9020_twice-1.lox": RIGHT,
    "okaforchi_105_text.html": "<p>My laptop broke.</p>",
}
MOODLE: Tree = {
    "Zoë Müller_12_assignsubmission_file/answers.zip": zipped(answers()),
    "Zoë Müller_12_assignsubmission_file/note.txt": "Sorry that it is late.",
    "Zoë Müller_12_assignsubmission_onlinetext/onlinetext.html": "<p>See the zip.</p>",
    **answers("Zoë Müller_13_assignsubmission_file_/", twice=WRONG),
    "Jo Smith_14_assignsubmission_file_twice.lox": RIGHT,
    ". Sukarno_15_assignsubmission_onlinetext_/onlinetext.html": "<p>Nothing yet.</p>",
}
METADATA = """---
submission_1:
  :submitters:
  - :name: "Zo\\xEB M\\xFCller"
    :sid: '007'
    :email: zoe@example.edu
  - :name: Ada Lovelace
    :sid:
    :email: ada@example.edu
  :created_at: 2026-01-05 10:00:00.000000000 Z
  :results:
    output: |
      ...
      submission_9:
    summary: 'Two lines.\n\n'
  :history:
  - :submitters:
    - :name: Someone Else
...
submission_2:
  :score: 0.0
  :submitters:
  - :name: !binary |-
      Sm9zw6k=
    :sid: 42
    :email: jose@example.edu
submission_3:
  :submitters:
  - {":name": Jo Smith, ":sid": '43', ":email": jo@example.edu}
"""
GRADESCOPE: Tree = {
    "assignment_5_export/submission_metadata.yml": METADATA,
    **answers("assignment_5_export/submission_1/"),
    **answers("assignment_5_export/submission_2/work/", twice=WRONG, who=None),
    "assignment_5_export/submission_4/twice.lox": RIGHT,
}


class Platforms(ExportTest):
    def test_canvas(self) -> None:
        rows = self.export(CANVAS)
        self.assert_rows(rows, ("müllerzoë", "104", 4), ("okaforchi", "105", 0),
                         ("smithjo", "102", ALL_POINTS), ("smithjo", "103", MOST))
        self.assertEqual([row["notes"] for row in rows[:2]],
                         [["Late."], ["Handed in, but no answer: 'text.html'."]])
        self.assertEqual(self.table("out/canvas-import.csv")[:3], [
            ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Sample"],
            ["Points Possible", "", "", "", "", "12.5"], ["müllerzoë", "104", "", "", "", "4"]])
        self.assertFalse((self.folder / "out/moodle-import.csv").exists())
        self.assertIn("smithjo (103): 8.5 of 12.5 points", self.read("out/feedback/smithjo_103.txt"))

    def test_canvas_grades_the_later_upload_and_anonymous_work(self) -> None:
        rows = self.export({"smithjo_102_999_twice.lox": WRONG, "smithjo_102_1000_twice-1.lox": RIGHT,
                            "LATE_anon_x7Qp2_1001_twice.lox": RIGHT})
        self.assert_rows(rows, ("anon_x7Qp2", "", 4), ("smithjo", "102", 4))
        self.assertIn("'twice-1.lox' is graded, and not 'twice.lox', which differs.", rows[1]["problems"])
        self.assertEqual([row[1] for row in self.table("out/canvas-import.csv")[2:]], ["102"])

    def test_names_with_a_date_are_not_canvas(self) -> None:
        rows = self.export({f"{name}_2026_01_hw.zip": zipped(answers()) for name in ("ada", "bob")})
        self.assert_rows(rows, ("ada_2026_01_hw", "", ALL_POINTS), ("bob_2026_01_hw", "", ALL_POINTS))

    def test_names_that_only_look_like_canvas_keep_their_rows(self) -> None:
        ada, bob = "lab_3_12345_ada", "lab_3_67890_bob"
        folders = {**answers(f"{ada}/"), **answers(f"{bob}/", twice=WRONG)}
        zips: Tree = {f"{ada}.zip": zipped(answers()), f"{bob}.zip": zipped(answers(twice=WRONG))}
        mixed = {**answers(f"{ada}/"), f"{bob}.zip": zips[f"{bob}.zip"]}
        for files in (folders, zips, mixed):
            self.assert_rows(self.export(files), (ada, "", ALL_POINTS), (bob, "", MOST))
        rows = self.export({"jo_1_100_hw.zip": zipped(answers()), **answers("jo_1_100_hw/"),
                            "jo_1_101_more.zip": zipped({"note.txt": "Hello."})})
        self.assert_rows(rows, ("jo", "1", ALL_POINTS))

    def test_a_number_beside_the_canvas_id_is_not_taken_for_it(self) -> None:
        rows = self.export({"team_3_112_9012_twice.lox": RIGHT, "owls_113_9013_twice.lox": RIGHT,
                            "jo_7_9014_2026_answers.zip": zipped(answers()), "team_4_114_text.html": ""})
        self.assert_rows(rows, ("jo", "7", ALL_POINTS), ("owls", "113", 4), ("team_3", "112", 4),
                         ("team_4", "114", 0))
        self.assert_rows(self.export({"jo_107_9014_text.html": ""}), ("jo", "107", 0))
        rows = self.export({"team_3_112_9012_answers.zip": zipped(answers())})
        self.assert_rows(rows, ("team_3", "112", ALL_POINTS))
        self.assertIn("could also mean team (3)", rows[0]["problems"][0])

    def test_moodle(self) -> None:
        rows = self.export(MOODLE)
        self.assert_rows(rows, (". Sukarno", "15", 0), ("Jo Smith", "14", 4),
                         ("Zoë Müller", "12", ALL_POINTS), ("Zoë Müller", "13", MOST))
        self.assertEqual((own_problems(rows[2]), rows[2]["unused"]), ([], ["note.txt", "onlinetext.html"]))
        worksheet = self.table("out/moodle-import.csv")
        self.assertEqual((worksheet[0], worksheet[4]), (
            ["Identifier", "Full name", "Grade", "Maximum Grade", "Last modified (grade)"],
            ["Participant 13", "Zoë Müller", "8.5", "12.5", "-"]))
        self.assertTrue(self.read("out/grades.csv").startswith("\ufeffStudent,ID,Score,"))

    def test_gradescope(self) -> None:
        rows = self.export(GRADESCOPE)
        self.assert_rows(rows, ("Ada Lovelace", "ada@example.edu", ALL_POINTS), ("Jo Smith", "43", 0),
                         ("José", "42", MOST - 2), ("Zoë Müller", "007", ALL_POINTS), ("submission_4", "", 4))
        self.assertEqual((rows[0]["problems"], rows[0]["notes"]),
                         ([], ["Handed in by Ada Lovelace and Zoë Müller together."]))
        self.assertIn("does not hold it", rows[1]["problems"][0])
        self.assertIn("does not say whose", rows[4]["problems"][0])
        self.assertEqual(self.table("out/grades.csv")[3][:4], ["José", "42", "jose@example.edu", "6.5"])

    def test_gradescopes_list_must_be_readable(self) -> None:
        self.write("submission_1:\n  :submitters: [", "class/submission_metadata.yml")
        self.assert_refused(self.paralox("grade", PACK, "class"), 66, "submission_metadata.yml can't be read")

    def test_blackboard(self) -> None:
        first, second = "_attempt_2026-01-05-09-59-59", "_attempt_2026-01-05-10-00-00"
        receipt = "\ufeffName: Zoë Müller (z_muller)\r\nAssignment: HW_2\r\n"
        rows = self.export({
            f"HW_2_z_muller{first}.txt": receipt, f"HW_2_z_muller{second}.txt": receipt,
            f"HW_2_z_muller{first}_answers.zip": zipped(answers(twice=WRONG)),
            f"HW_2_z_muller{second}_twice.lox": RIGHT,
            f"HW_2_a_muller{first}_twice.lox": RIGHT,
            f"HW_2_jsmith{first}.txt": "Name: Jo Smith (jsmith)\n"})
        self.assert_rows(rows, ("Jo Smith", "jsmith", 0), ("Zoë Müller", "z_muller", ALL_POINTS),
                         ("a_muller", "a_muller", 4))
        self.assertEqual((rows[1]["problems"], rows[1]["files"]["twice"]), ([], f"{second[9:]}/twice.lox"))
        self.assertEqual(rows[1]["notes"],
                         ["2 attempts.", f"A later attempt replaces '{first[9:]}/answers.zip/twice.lox'."])

    def test_github_classroom(self) -> None:
        clones: Tree = {**answers("hw-2-ada/"), "hw-2-ada/.git/HEAD": "", "hw-2-jo-smith/.git/HEAD": ""}
        wrapped: Tree = {f"hw-2-submissions/{name}": text for name, text in clones.items()}
        longer: Tree = {f"hw-2-submissions/cs1-{name}": text for name, text in clones.items()}
        for name, files in (("hw-2-submissions", clones), ("download", wrapped), ("renamed", clones),
                            ("longer", longer)):
            self.assert_rows(self.export(files, name),
                             ("ada", "ada", ALL_POINTS), ("jo-smith", "jo-smith", 0))


class AnyExport(ExportTest):
    def test_it_may_be_wrapped_in_folders_and_archives(self) -> None:
        plain = {**answers("ada/"), **answers("bob/"), "cy.zip": zipped(answers())}
        pair = {**answers("ada/"), **answers("bob/")}
        for files in (CANVAS, MOODLE, GRADESCOPE, plain, pair):
            rows = self.export(files)
            wrapped: Tree = {f"hw/{name}": text for name, text in files.items()}
            self.assertEqual(rows, self.export({**wrapped, "__MACOSX/hw/._a_1_2_twice.lox": "\0"}))
            self.assertEqual(rows, self.export({"downloads/submissions.zip": zipped(files)}))

    def test_a_class_of_one_is_not_a_wrapper(self) -> None:
        self.assert_rows(self.export(answers("ada/upload/")), ("ada", "", ALL_POINTS))
        self.assert_rows(self.export({"ada/answers.zip": zipped(answers())}), ("ada", "", ALL_POINTS))
        self.assert_rows(self.export({**answers("ada/hw/"), "ada/answers.zip": zipped(answers())}),
                         ("ada", "", ALL_POINTS))

    def test_sections_are_one_class(self) -> None:
        rows = self.export({"A.zip": zipped(CANVAS), "B/Cy_3_assignsubmission_file/twice.lox": RIGHT,
                            "mail/twice.lox": RIGHT})
        self.assertEqual([row["id"] for row in rows], ["3", "", "104", "105", "102", "103"])
        rows = self.export({f"{path}/twice.lox": RIGHT for path in ("A/ada", "A/bob", "B/cy", "B/di")})
        self.assertEqual([row["student"] for row in rows], ["ada", "bob", "cy", "di"])
        rows = self.export({f"{name}/hw_2_2026_answers.zip": zipped(answers()) for name in ("ada", "bob")})
        self.assert_rows(rows, ("ada", "", ALL_POINTS), ("bob", "", ALL_POINTS))

    def test_accents_have_one_spelling_and_a_namesake_is_remarked_on(self) -> None:
        rows = self.export({**answers("Zoe\u0308_10_assignsubmission_file/"), "Zoë/twice.lox": RIGHT})
        self.assert_rows(rows, ("Zoë", "", 4), ("Zoë", "10", ALL_POINTS))
        self.assertIn("a student of this name too", rows[0]["problems"][0])

    def test_no_student_and_no_file_is_passed_over(self) -> None:
        rows = self.export({**CANVAS, "by mail/twice.lox": RIGHT, "empty/": "", "hidden/.DS_Store": "",
                            "twice.lox": RIGHT})
        self.assert_rows(rows[:3], ("by mail", "", 4), ("empty", "", 0), ("hidden", "", 0))
        self.assertEqual(json.loads(self.read("out/grades.json"))["unassigned"], ["twice.lox"])
        result = self.paralox("grade", PACK, "export.zip")
        self.assertIn("No student was found for 'twice.lox'.", result.out)
        self.assertIn("export.zip/twice.lox", result.err)

    def test_a_folder_beside_its_archive_renames_nobody(self) -> None:
        rows = self.export({**answers("a/"), "a.zip": zipped(answers()), "b.zip": zipped(answers())})
        self.assert_rows(rows, ("a", "", ALL_POINTS), ("b", "", ALL_POINTS))

    def test_feedback_names_no_other_student_and_stays_in_its_folder(self) -> None:
        metadata = "".join(f"s{number}:\n  :submitters:\n  - :name: {name}\n"
                           for number, name in enumerate(("../../Jo", "ada", "ADA", "é" * 200)))
        self.export({"submission_metadata.yml": metadata, **answers("s1/", twice=WRONG), **answers("s2/")})
        self.assertEqual(sorted(path.name for path in (self.folder / "out/feedback").iterdir()),
                         ["ADA.txt", "_.._.._Jo.txt", "ada_2.txt", "é" * 120 + ".txt"])
        feedback = self.read("out/feedback/ada_2.txt")
        self.assertIn("(twice.lox): 0 of 4\n", feedback)
        self.assertIn("It does not do what the test expects.", feedback)
        self.assertNotRegex(feedback, "ADA|4321")
