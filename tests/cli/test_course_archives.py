"""The archives that students hand in, and those that Paralox writes."""

import gzip
import io
import stat
import tarfile
import zipfile
from typing import Any

from course_support import ALL_POINTS, PACK, SAMPLES
from export_support import WRONG, ExportTest, Tree, answers, own_problems, zipped


def tarred(files: Tree, compression: str) -> bytes:
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=f"w:{compression}") as archive:
        for name, content in files.items():
            data = content.encode() if isinstance(content, str) else content
            info = tarfile.TarInfo(name)
            info.size = len(data)
            archive.addfile(info, io.BytesIO(data))
    return buffer.getvalue()


def nested(depth: int) -> bytes:
    return zipped({"inner.zip": nested(depth - 1)} if depth > 1 else answers())


class Reading(ExportTest):
    def by_student(self, files: Tree) -> dict[str, Any]:
        return {row["student"]: (row["score"], " ".join(own_problems(row))) for row in self.export(files)}

    def test_every_kind_is_read(self) -> None:
        files: Tree = {
            "bzip2.zip": zipped(answers(), zipfile.ZIP_BZIP2),
            "lzma.ZIP": zipped(answers(), zipfile.ZIP_LZMA),
            "up.zip": zipped(answers("../../work/")), "rooted.zip": zipped(answers("/home/./ada/")),
            "backslash.zip": zipped(answers("..\\work\\")), "deep.zip": nested(4),
            "plain.tar": tarred(answers("./"), ""), "gzip.tar.gz": tarred(answers(), "gz"),
            "bz.tar.bz2": tarred(answers(), "bz2"), "xz.tar.xz": tarred(answers(), "xz"),
            "misnamed.zip": tarred({"answers.zip": zipped(answers())}, "gz"),
            "large.zip": zipped({"video.mp4": bytes(1 << 20), **answers()}, zipfile.ZIP_STORED),
            **{path.name: path.read_bytes() for path in (SAMPLES / "archives").iterdir()}}
        self.assertEqual(self.by_student(files), {name.split(".")[0]: (ALL_POINTS, "") for name in files})
        self.assertEqual(self.report(self.write(tarred(files, "gz"), "export.tgz")), self.report("export"))

    def test_a_zip_is_read_by_its_list_whatever_else_is_in_the_file(self) -> None:
        def changed(comment: bytes = b"", deleted: int = 0) -> bytes:
            buffer = io.BytesIO()
            with zipfile.ZipFile(buffer, "w") as archive:
                for name, text in {"note.txt": "Hello.", **answers()}.items():
                    archive.writestr(name, text)
                archive.comment = comment
                del archive.filelist[:deleted]
            return buffer.getvalue()

        files: Tree = {"comment.zip": changed(b"x" * 65_535), "deleted.zip": changed(deleted=1),
                       "padded.zip": changed() + bytes(20_000),
                       "data.zip": zipped({**answers(), "data.txt.gz": gzip.compress(b"1 2 3")})}
        self.assertEqual(self.by_student(files), {name[:-4]: (ALL_POINTS, "") for name in files})

    def test_what_cannot_be_read_is_named_and_costs_nobody_else(self) -> None:
        whole = zipped({"twice.lox": WRONG}, zipfile.ZIP_STORED)
        link = io.BytesIO()
        with zipfile.ZipFile(link, "w") as archive:
            info = zipfile.ZipInfo("twice.lox")
            info.external_attr = (stat.S_IFLNK | 0o777) << 16
            archive.writestr(info, f"{PACK}/one/twice/solution.lox")

        def with_field(offset: int, value: int) -> bytes:
            """Sets a byte in both of the entry's headers."""
            data = bytearray(whole)
            data[offset] = data[whole.index(b"PK\1\2") + offset + 2] = value
            return bytes(data)

        cases = {"cut": (whole[:-30], "damaged or cut short"), "empty": (b"", "does not open"),
                 "flipped": (whole.replace(b"nil", b"NIL"), "CRC"), "link": (link.getvalue(), "It is a link"),
                 "encrypted": (with_field(6, 1), "It is encrypted."), "method": (with_field(8, 9), "method"),
                 "deep": (nested(5), "only 4 deep"),
                 "many": (zipped({f"{number}.c": "" for number in range(10_001)}), "10,000 files"),
                 "wide": (zipped({f"{number}.zip": whole for number in range(100)}), "100 archives"),
                 "bomb": (zipped({"a.zip": bytes(129 << 20)}), "more than 128 MiB")}
        rows = self.by_student({"ada.zip": zipped(answers()), **{f"{name}.zip": data
                                                                 for name, (data, _) in cases.items()}})
        self.assertEqual(rows["ada"], (ALL_POINTS, ""))
        for name, (_, phrase) in cases.items():
            self.assertIn(phrase, rows[name][1], name)

    def test_a_download_that_broke_off_is_not_a_smaller_class(self) -> None:
        # Stored, each student's zip has an end that could be taken for the export's own.
        whole = zipped({f"{name}.zip": zipped(answers("work/")) for name in "abc"}, zipfile.ZIP_STORED)
        for share in (0.2, 0.5, 0.9):
            self.write(whole[:int(len(whole) * share)], "export.zip")
            self.assert_refused(self.paralox("grade", PACK, "export.zip"), 66, "damaged or cut short")

    def test_names_keep_their_accents_however_they_were_zipped(self) -> None:
        for encoding in ("utf-8", "cp437", "cp850"):
            name = "Zoë Müller".encode(encoding)
            # Python would mark a name with accents as UTF-8, which Windows and macOS don't do.
            self.write(zipped(answers("X" * len(name) + "/")).replace(b"X" * len(name), name), "export.zip")
            self.assert_rows(self.report("export.zip")["students"], ("Zoë Müller", "", ALL_POINTS))

    def test_one_students_zip_is_not_a_class(self) -> None:
        path = str(SAMPLES / "answers-1.zip")
        self.assert_refused(self.paralox("grade", PACK, path), 64, "--single")
        self.assert_rows(self.report(path, "--single")["students"], ("answers-1", "", ALL_POINTS))


class Writing(ExportTest):
    def test_the_same_files_give_the_same_zip_with_its_accents(self) -> None:
        self.copy_pack()
        self.write("print twice(1); // expect: 2\n", "pack/one/twice/tests/zwölf.lox")
        for name, zone in (("a.zip", "UTC"), ("b.zip", "XXX-9")):
            self.assertEqual(self.paralox("pack", "copy", "pack", name, variables={"TZ": zone}).status, 0)
        self.assertEqual((self.folder / "a.zip").read_bytes(), (self.folder / "b.zip").read_bytes())
        with zipfile.ZipFile(self.folder / "a.zip") as archive:
            self.assertEqual(archive.read("one/twice/tests/zwölf.lox"), b"print twice(1); // expect: 2\n")
