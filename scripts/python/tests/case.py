"""What the tests share. They run the real program, which HOPTABLE names or the PATH has."""

import contextlib
import importlib
import io
import os
import pathlib
import re
import subprocess
import tempfile
import unittest
import warnings

import hoptable

ROOT = pathlib.Path(__file__).resolve().parents[3]


def library(name):
    """Imports a library, or skips the test if it is absent. CI has them all."""
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError:
        warnings.warn(f"skipping the tests that need {name}", stacklevel=1)
        raise unittest.SkipTest(f"needs {name}") from None


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)

    def write(self, name, text):
        (self.folder / name).write_text(text)
        return self.folder / name

    def build(self, *flags, graph=None, name="a table.hop"):
        path = self.folder / name
        command = [os.environ.get("HOPTABLE", "hoptable"), "build", "-o", path, *flags]
        if graph is not None:
            command += ["--graph", "-"]
        subprocess.run(command, input=graph, encoding="utf-8", check=True, capture_output=True)
        return path

    def open(self, *flags, graph=None):
        table = hoptable.open(self.build(*flags, graph=graph))
        self.addCleanup(table.close)
        return table

    def line(self, states):
        """Opens a table whose distance from a to b is |a - b|."""
        return self.open("--range", f"0..{states - 1}", "--moves", "x-1, x+1")

    def table(self, graph, *path, **options):
        table = hoptable.build(graph, *path, **options)
        self.addCleanup(table.close)
        return table

    def run_example(self, word, most_lines=15):
        """Runs the manual's example that has the word. Returns what it prints, and what its comments say."""
        manual = (ROOT / "docs/python.md").read_text(encoding="utf-8")
        [example] = [text for text in re.findall(r"```python\n(.*?)```", manual, re.DOTALL) if word in text]
        self.assertLess(len(example.splitlines()), most_lines)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.folder)
        with contextlib.redirect_stdout(io.StringIO()) as out:
            exec(example, {})
        return out.getvalue(), "".join(re.findall(r"print\(.*  # (.*\n)", example))
