"""Runs each file that is named, and says how it ended. See batches.py."""

import sys
from pathlib import Path

for path in sys.argv[1:]:
    ending = "REFUSED"
    try:
        code = compile(Path(path).read_text(encoding="utf-8"), path, "exec")
        ending = "FAILED"
        exec(code, {"__name__": "__main__"})
        print("@@ FINISHED")
    except Exception as error:
        print("@@", ending, repr(error))
