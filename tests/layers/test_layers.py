"""Checks every #include against the table in layers.py. It builds nothing."""

import re
import unittest
from collections import Counter
from pathlib import Path, PurePosixPath

from layers import LAYERS, MODELS, TREES, UPWARD

ROOT = Path(__file__).resolve().parents[2]
MOST_FILES_IN_A_FOLDER = 22
LISTED = (ROOT / "cmake/public_headers.txt").read_text().splitlines()
PUBLIC = {line for line in LISTED if line and not line.startswith("#")}
GENERATED = {"version.hpp", "script_prelude.inc", "objects_prelude.inc", "variables_prelude.inc"}


def sources_in(folder: str) -> list[str]:
    return sorted(path.relative_to(ROOT).as_posix() for path in (ROOT / folder).rglob("*.[ch]pp"))


def includes_of(source: str) -> set[str]:
    """Only the project's own. One that is not written from "paralox/" is left as it is, in no layer."""
    text = (ROOT / source).read_text(encoding="utf-8")
    return set(re.findall(r'^\s*#\s*include\s*(?:["<]paralox/|")([^">]+)', text, re.MULTILINE)) - GENERATED


def layer_of(path: str) -> str:
    return max((layer for layer in LAYERS if path.startswith(layer)), key=len, default="")


def reach_of(layer: str) -> set[str]:
    return {layer}.union(*map(reach_of, LAYERS[layer]))


class LayersTest(unittest.TestCase):
    maxDiff = None

    def test_a_layer_lists_only_earlier_ones(self) -> None:
        order = list(LAYERS)
        for place, layer in enumerate(order):
            self.assertLessEqual(set(LAYERS[layer]), set(order[:place]), layer)

    def test_every_folder_has_a_layer(self) -> None:
        folders = {f"{tree}{path.name}/" for tree in TREES for path in (ROOT / tree).iterdir()
                   if path.is_dir()}
        self.assertEqual(folders - set(LAYERS), set())

    def test_includes_point_down_but_for_the_listed_ones(self) -> None:
        upward = {(source, header) for tree in TREES for source in sources_in(tree)
                  for header in includes_of(source)
                  if (header.startswith(tree) or not (ROOT / header).exists())
                  and layer_of(header) not in reach_of(layer_of(source))}
        self.assertEqual(upward, {(source, header) for header in UPWARD for source in UPWARD[header]})

    def test_public_headers_include_only_public_headers(self) -> None:
        for header in PUBLIC:
            self.assertEqual(includes_of(header) - PUBLIC, set(), header)

    def test_models_use_only_the_public_headers(self) -> None:
        for folder, allowed in MODELS.items():
            sources = sources_in(folder)
            used = set().union(*map(includes_of, sources))
            self.assertEqual(used - PUBLIC - set(sources), set(allowed), folder)

    def test_no_folder_is_too_large_to_take_in(self) -> None:
        sizes = Counter(str(PurePosixPath(source).parent) for tree in TREES for source in sources_in(tree))
        self.assertEqual([folder for folder, size in sizes.items() if size > MOST_FILES_IN_A_FOLDER], [])
