"""The rules of the layout that import-linter cannot state."""

import ast
import re
from graphlib import CycleError, TopologicalSorter

import grimp
import pytest

from tests.support import ROOT

PACKAGES = ("arena", "engine", "honey_arena", "ladder")


def source_files():
    return [path for package in PACKAGES for path in sorted((ROOT / package).rglob("*.py"))]


def test_no_modules_import_each_other_in_a_circle():
    """import-linter compares siblings only, so it would miss a circle through a package's own `__init__.py`."""
    graph = grimp.build_graph(*PACKAGES, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "arena.referee.seat" in imports["arena.referee.match"]
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        pytest.fail(" is imported by ".join(error.args[1]))


def test_every_module_has_a_docstring_and_every_package_says_where_to_start():
    docstrings = {path.relative_to(ROOT): ast.get_docstring(ast.parse(path.read_text())) for path in source_files()}
    assert [str(path) for path, docstring in docstrings.items() if not docstring] == []
    packages = {path: docstring for path, docstring in docstrings.items() if path.name == "__init__.py"}
    assert [str(path) for path, docstring in packages.items() if not re.search(r"Start\s+with", docstring)] == []


def test_our_own_python_is_started_in_one_way():
    naming = {str(path.relative_to(ROOT)) for path in source_files() if "sys.executable" in path.read_text()}
    assert naming == {
        "arena/system/own_python.py",
        # This is the part of it that only Windows needs.
        "arena/system/windows/children.py",
        # These start a bot or pip, or only look at where Python is.
        "arena/model/program.py",
        "arena/programs/installers.py",
        "arena/sandbox/runtimes.py",
        "arena/sandbox/toolchains.py",
        "arena/system/windows/commands.py",
    }


def strings_outside_docstrings(source):
    tree = ast.parse(source)
    docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    constants = [node for node in ast.walk(tree) if isinstance(node, ast.Constant) and node not in docstrings]
    return [node.value for node in constants if isinstance(node.value, str)]


@pytest.mark.slow
def test_no_message_points_to_a_doc_that_the_wheel_lacks():
    assert strings_outside_docstrings('"""See a.md."""\nfail(f"{x}: see b.md")') == [": see b.md"]
    for path in source_files():
        assert [text for text in strings_outside_docstrings(path.read_text()) if re.search(r"\w\.md\b", text)] == []
