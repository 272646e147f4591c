import ast
import inspect
from pathlib import Path

import pharos_lib.gate
from pharos_lib.display.warning_text import WORDING


def test_each_notice_gives_the_facts_that_its_sentence_takes_and_no_sentence_is_spare():
    raised = {
        (node.args[0].value, frozenset(keyword.arg for keyword in node.keywords))
        for path in Path(pharos_lib.gate.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "Notice"
    }
    assert raised == {
        (kind, frozenset(inspect.signature(words).parameters)) for kind, words in WORDING.items()
    }
