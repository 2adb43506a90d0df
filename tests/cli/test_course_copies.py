"""Which of a student's files is graded, and whose seed it may have."""

from course_support import ALL_POINTS, ANSWERS, BY_NAME, PACK
from export_support import WRONG, ExportTest, Tree, answers, own_problems, zipped

RIGHT = ANSWERS["twice.lox"]
# `twice` is worth 4 points.
MOST = ALL_POINTS - 4
METADATA = """submission_1:
  :submitters:
  - {":name": Zoë Müller, ":sid": '007', ":email": zoe@example.edu}
  - {":name": Ada Lovelace}
"""


class Copies(ExportTest):
    def test_a_stale_copy_is_a_problem(self) -> None:
        self.succeed("exercise", "init", "work", "--pack", PACK)
        starter = self.read("work/one/twice/twice.lox")
        rows = self.export({**answers("ada/"), "ada/one/twice/twice.lox": starter,
                            **answers("bob/"), "bob/one/twice/twice.lox": WRONG,
                            **answers("cy/", twice=starter), "cy/twice (1).lox": RIGHT})
        self.assertEqual([(row["score"], own_problems(row)) for row in rows], [
            (ALL_POINTS,
             ["'twice.lox' is graded, and not 'one/twice/twice.lox', which is still the starter."]),
            (MOST, ["'one/twice/twice.lox' is graded, and not 'twice.lox', which differs."]),
            (ALL_POINTS, ["'twice (1).lox' is graded, and not 'twice.lox', which is still the starter."])])

    def test_a_file_outranks_its_copy_in_an_archive(self) -> None:
        work = {**answers("work/"), "work/answers.zip": zipped({"one/twice/twice.lox": WRONG})}
        rows = self.export({"ada.zip": zipped(work), **{f"bob/{name}": text for name, text in work.items()}})
        for row in rows:
            self.assertEqual(row["score"], ALL_POINTS)
            self.assertRegex(own_problems(row)[0], "not '.*answers.zip/one/.*', which differs")

    def test_on_canvas_a_higher_number_is_only_a_hint(self) -> None:
        rows = self.export({"a_1_100_twice.lox": RIGHT, "a_1_101_twice-1.lox": "",
                            "b_2_102_answers.zip": zipped({"one/twice/twice.lox": RIGHT}),
                            "b_2_103_notes.zip": zipped({"drafts/twice.lox": WRONG}),
                            "c_3_104_twice (1)-1.lox": RIGHT, "d_4_105_twice-2-1.lox": RIGHT})
        self.assertEqual([row["score"] for row in rows], [4] * 4)
        self.assertIn("'twice.lox' is graded, and not 'twice-1.lox', which is empty.", rows[0]["problems"])
        self.assertIn("not 'notes.zip/drafts/twice.lox', which differs.", " ".join(rows[1]["problems"]))

    def test_a_close_name_beside_an_answer_that_fails_is_a_problem(self) -> None:
        for name in ("twice.lox.txt", "old/Twice.lox", "twice_final.lox", "twice copy.lox"):
            rows = self.export({**answers("ada/", twice=WRONG), f"ada/{name}": RIGHT,
                                "ada/twice.png": b"\x89PNG\0", **answers("bob/"), f"bob/{name}": WRONG})
            self.assertEqual([own_problems(row) for row in rows],
                             [[f"'twice.lox' is graded. Is '{name}' meant to be it?"], []])


class Seeds(ExportTest):
    def solved(self, pack: str, seed: str) -> str:
        if not (self.folder / f"key-{seed}").exists():
            self.succeed("pack", "solve", pack, f"key-{seed}", "--seed", seed)
        return self.read(f"key-{seed}/one/who/who.lox")

    def test_a_seed_may_be_any_name_that_the_platform_gives(self) -> None:
        pack = self.copy_pack(BY_NAME)
        places = {"müllerzoë_102_9_who.lox": ("Zoe Muller", "102", "zoe.muller@example.edu"),
                  "Zoë Müller_12_assignsubmission_file/who.lox": ("MÜLLER, Zoë", "12"),
                  "HW_zm7_attempt_2026-01-05-10-00-00_who.lox": ("zm7", "zm7@example.edu"),
                  "hw-submissions/hw-zoe-m/who.lox": ("zoe-m",),
                  "hw-submissions/cs1-hw-ada/who.lox": ("ada", "cs1-hw-ada"),
                  "yılmazışık_1_9_who.lox": ("Işık Yılmaz", "Isik Yilmaz"),
                  "kingmartinjr_1_9_who.lox": ("Martin King Jr.",),
                  "nguyễnvănđức_1_9_who.lox": ("Van Duc Nguyen",),
                  "weißsøren_1_9_who.lox": ("Soren Weiss",),
                  "Group A-Bo Li_30_assignsubmission_file/who.lox": ("Bo Li", "Group A"),
                  "submission_1/who.lox": ("zoe@example.edu", "Ada Lovelace", "007")}
        for place, seeds in places.items():
            for seed in (*seeds, "Jo Smith"):
                files: Tree = {place: self.solved(pack, seed)}
                if place.startswith("submission_1"):
                    files["submission_metadata.yml"] = METADATA
                self.assertEqual(self.export(files, pack=pack)[0]["score"], 2 if seed in seeds else 0, seed)

    def test_an_anonymous_export_in_any_language_takes_any_seed(self) -> None:
        pack = self.copy_pack(BY_NAME)
        for word in ("Participante", "Teilnehmer_in", "Deelnemer"):
            rows = self.export({f"{word}_{number}_assignsubmission_file/who.lox": self.solved(pack, seed)
                                for number, seed in enumerate(("ada", "bob"), 1)}, pack=pack)
            self.assertEqual([row["score"] for row in rows], [2, 2])

    def test_namesakes_do_not_share_a_seed(self) -> None:
        pack = self.copy_pack(BY_NAME)
        answer = self.solved(pack, "Jo Smith")
        rows = self.export({"smithjo_1_8_who.lox": answer, "smithjo_2_9_who.lox": answer}, pack=pack)
        self.assertEqual([(row["score"], row["problems"]) for row in rows], [(2, own_problems(rows[0]))] * 2)
