"""Runs the tests beside this file, and reports in the format of tests/run."""

import sys
import textwrap
import unittest
from pathlib import Path


class Report(unittest.TestResult):
    def addSuccess(self, test):
        print("ok", test.id(), flush=True)


if __name__ == "__main__":
    report = Report()
    unittest.defaultTestLoader.discover(str(Path(__file__).parent), *sys.argv[1:]).run(report)
    for test, trace in report.errors + report.failures:
        print("FAIL", test.id())
        print(textwrap.indent(trace, "    "))
    sys.exit(report.testsRun == 0)
