"""`paralox run`: its streams, its exit statuses and its signals."""

import os
import signal
import subprocess
import unittest

from harness import CommandTest, Terminal


class RunTest(CommandTest):
    def test_a_program_comes_from_a_file_or_standard_input(self) -> None:
        source = "print 1 + 2;"
        program = self.write(source)
        for arguments in [["run", program], [program], ["--as", "lua", program], ["run", "-"], ["-"], []]:
            with self.subTest(arguments):
                self.assertEqual(self.paralox(*arguments, given=source), (0, "3\n", ""))

    def test_a_file_as_windows_saves_it(self) -> None:
        program = self.write('\ufeffprint "é";\r\n\tprint 2;', "año nuevo/café.lox")
        self.assertEqual(self.paralox(program), (0, "é\n2\n", ""))

    def test_errors_have_the_books_form_off_a_terminal(self) -> None:
        self.assertEqual(self.paralox(self.write("print 1;\nprint;")),
                         (65, "", "[line 2] Error at ';': Expect expression.\n"))
        self.assertEqual(self.paralox(self.write('print 1;\nfun f() { error("no"); }\nf();')),
                         (70, "1\n", "no\n[line 2] in f()\n[line 3] in script\n"))

    def test_exit_keeps_the_output(self) -> None:
        self.assertEqual(self.paralox(self.write("print 1; exit(3); print 2;")), (3, "1\n", ""))

    def test_unreadable_files(self) -> None:
        self.write("", "lessons/shapes.lox")
        self.assert_refused(self.paralox("lessons/shaeps.lox"), 66, "No such file", "mean 'shapes.lox'?")
        self.assert_refused(self.paralox("run", "lessons"), 66, "'lessons'", "folder")

    def test_the_two_streams_stay_in_order(self) -> None:
        program = self.write('print 1; print_error(2); print 3; error("4");')
        merged = self.paralox(program, stderr=subprocess.STDOUT).out
        self.assertEqual(merged, "1\n2\n3\n4\n[line 1] in script\n")

    def test_output_larger_than_the_buffer(self) -> None:
        program = self.write('var s = "x"; for (var i = 0; i < 20; i = i + 1) { print s; s = s + s; }')
        self.assertEqual(self.paralox(program).out, "".join("x" * 2**i + "\n" for i in range(20)))

    def test_input_lines_of_any_length(self) -> None:
        program = self.write("for (var line = readLine(); line != nil; line = readLine()) print len(line);")
        given = "ab\n\n" + "x" * 200_000 + "\nend"
        self.assertEqual(self.paralox(program, given=given).out, "2\n0\n200000\n3\n")

    def test_a_question_is_flushed_before_the_wait_for_its_answer(self) -> None:
        process = self.start(self.write('print "Name?"; print readLine();'))
        self.assertEqual(process.stdout.readline(), b"Name?\n")
        self.assertEqual(self.finish(process, "Ada\n").out, "Ada\n")

    def test_a_signal_loses_no_output(self) -> None:
        # The long line goes out at once, to say that the program runs. Its newline waits in the buffer.
        start = 'var s = "x"; for (var i = 0; i < 16; i = i + 1) s = s + s; print s; print "kept";'
        for number in [signal.SIGINT, signal.SIGTERM]:
            with self.subTest(number):
                process = self.start(self.write(start + "while (true) {}"), bufsize=0)
                first = process.stdout.read(1)
                process.send_signal(number)
                result = self.finish(process)
                self.assertEqual(result.status, -number)
                self.assertEqual(first.decode() + result.out, "x" * 65536 + "\nkept\n")
                self.assertIn("Interrupted.", result.err)

    def test_a_closed_pipe_ends_the_program_quietly(self) -> None:
        # Python ignores SIGPIPE, and without restore_signals so does its child.
        for restore in [True, False]:
            reader, writer = os.pipe()
            os.close(reader)
            result = self.paralox(self.write("while (true) print 1;"), stdout=writer, restore_signals=restore)
            os.close(writer)
            self.assertEqual(result, (-signal.SIGPIPE, "", ""))

    @unittest.skipUnless(os.path.exists("/dev/full"), "needs a device that is always full")
    def test_a_full_disk_is_reported(self) -> None:
        once, endless = "print 1;", "while (true) print 1;"
        for command, source in [("run", once), ("run", endless), ("compare", once)]:
            with open("/dev/full", "wb") as full:
                self.assertEqual(self.paralox(command, self.write(source), stdout=full),
                                 (74, "", "paralox: Can't write the output: No space left on device.\n"))

    def test_a_terminal_gets_each_line_at_once(self) -> None:
        terminal = Terminal(self, self.write('print "running"; while (true) {}'))
        terminal.read_until("running")
        terminal.type("\x03")
        self.assertIn("Interrupted.", terminal.read_all())

    def test_a_terminal_gets_an_excerpt_in_colour_unless_told_not_to(self) -> None:
        program = self.write("print 1 +;")
        self.assertIn("\x1b[31m^", Terminal(self, program).read_all())
        self.assertEqual(Terminal(self, program, NO_COLOR="1").read_all(),
                         "[line 1] Error at ';': Expect expression.\n"
                         "  1 │ print 1 +;\n"
                         "    │          ^\n")

    def test_a_terminal_does_not_obey_a_note(self) -> None:
        program = self.write('var o = object {}; setField(o, "colour" + chr(27), 1); o.colour;')
        self.assertIn("Did you mean 'colour\\x1b'?\n", Terminal(self, program).read_all())
