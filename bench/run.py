#!/usr/bin/env python3
"""Runs the benchmarks and prints Markdown tables. See README.md."""

import sys
import tempfile
from pathlib import Path

from runner.context import Context
from runner.measure import Meter
from runner.options import parse_options
from runner.sections import SECTIONS


def main() -> int:
    options = parse_options(sys.argv[1:], list(SECTIONS))
    failed = False
    with tempfile.TemporaryDirectory(prefix="paralox-bench-") as scratch:
        for name in options.sections:
            section = SECTIONS[name]
            meter = Meter(name, options.repeat or section.repeat, options.timeout, options.cpu_time)
            for table in section.run(Context(options, meter, Path(scratch))):
                if table.rows:
                    print(table.markdown(), flush=True)
            failed = failed or meter.failed
    return 1 if failed else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except OSError as error:
        sys.exit(f"run.py: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
