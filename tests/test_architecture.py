import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

LIBRARY = Path(__file__).parent.parent / "pharos_lib"
PRINTERS = {("display", "notebook.py"), ("labs", "checking.py")}
RESULTS = ("manifest.py", "notice.py")  # may import display inside a method
LEVELS = {"cli": 5, "display": 4, "labs": 4, "corpora": 3, "concepts": 2, "gate": 2, "tables": 1}


def violations(package, file, source):
    for node in ast.walk(ast.parse(source)):
        modules = []
        if isinstance(node, ast.Import):
            modules = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            modules = ["." * node.level + f"{node.module}.{alias.name}" for alias in node.names]
        elif isinstance(node, ast.Name) and node.id == "print":
            yield from ["print"] * (package != "cli" and (package, file) not in PRINTERS)
        for module in modules:
            top, target, *_ = [*module.split("."), ""]
            asks_for_words = file in RESULTS and target == "display" and node.col_offset > 0
            upward = LEVELS.get(target, -1) >= LEVELS.get(package, 0) and target != package
            if (
                not top  # a relative import would escape this check
                or (top == "pharos_lib" and upward and not asks_for_words)
                or (top == "matplotlib" and package != "display")
                or (top in ("ipywidgets", "anywidget") and file not in ("explorer.py", "live.py"))
            ):
                yield module


def test_imports_run_one_way_and_only_the_top_layers_print_or_plot():
    found = {
        str(path): list(
            violations(path.relative_to(LIBRARY).parts[0], path.name, path.read_text("utf-8"))
        )
        for path in LIBRARY.rglob("*.py")
    }
    assert len(found) > 30
    assert {path: names for path, names in found.items() if names} == {}


@pytest.mark.parametrize(
    "source",
    [
        "from pharos_lib import concepts",
        "import pharos_lib.cli",
        "from .. import cli",
        "print(1)",
        "import ipywidgets",
    ],
)
def test_the_check_can_fail(source):
    assert list(violations("gate", "folds.py", source))


def test_no_modules_import_each_other():
    trees = {
        ".".join(path.relative_to(LIBRARY.parent).with_suffix("").parts): ast.parse(
            path.read_text("utf-8")
        )
        for path in LIBRARY.rglob("*.py")
    }
    imports = {
        name: {node.module for node in tree.body if isinstance(node, ast.ImportFrom)} & trees.keys()
        for name, tree in trees.items()
    }
    assert len(list(TopologicalSorter(imports).static_order())) == len(trees)  # raises on a circle


def borrowed_fields(source):
    """Underscored attributes that a file reads from another object, and does not define."""
    nodes = list(ast.walk(ast.parse(source)))
    own = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    used = [
        n for n in nodes if isinstance(n, ast.Attribute) and re.fullmatch("_[a-z_]*[a-z]", n.attr)
    ]
    return [
        node.attr for node in used if ast.unparse(node.value) != "self" and node.attr not in own
    ]


def test_classes_are_used_through_their_interfaces():
    assert borrowed_fields("self._task._space") == ["_space"]
    found = {path.name: borrowed_fields(path.read_text("utf-8")) for path in LIBRARY.rglob("*.py")}
    assert {name: fields for name, fields in found.items() if fields} == {}
