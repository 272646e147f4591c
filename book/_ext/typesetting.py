"""Small decisions about lines and labels, which the sources would be cluttered by."""

import re
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

TIED = re.compile(
    r"(?<=\d) (?=(?:m?s|[KMG]B|GHz|px)\b)"
    r"|(?:(?<=[Cc]hapter)|(?<=[Ll]ab)|(?<=Definition)|(?<=Theorem)|(?<=Proposition)|(?<=Corollary))"
    r" (?=\d)|(?<=Part) (?=I)"
)
ALIGNED = re.compile(r"\S  +\S|^ *\$ |^  ", re.MULTILINE)
PHONE_LETTERS = 56  # across a table, with two for each gap


def tie_numbers(app: Sphinx, doctree: Any, name: str) -> None:
    """A number stays on one line with its unit, or with the kind of thing that it numbers."""
    for text in list(doctree.findall(nodes.Text)):
        if isinstance(text.parent, nodes.paragraph | nodes.inline | nodes.reference):
            text.parent.replace(text, nodes.Text(TIED.sub("\N{NO-BREAK SPACE}", text)))


def words(cell: Any) -> str:
    texts = cell.findall(nodes.Text)
    return "".join(text for text in texts if not isinstance(text.parent, nodes.raw))


def letters_needed(cells: tuple[str, ...]) -> float:
    """The narrowest that a column can be with no word broken and no cell over six lines."""
    longest_word = max(map(len, " ".join(cells).split()))
    return 2 + max(longest_word, max(map(len, cells)) / 6)


def mark_blocks(app: Sphinx, doctree: Any) -> None:
    for block in doctree.findall(nodes.literal_block):
        # Printed sentences can wrap on a phone. Columns would turn to nonsense, so they scroll.
        if "stream" in block["classes"] and not ALIGNED.search(block.astext()):
            block["classes"].append("ph-sentences")
    for columns in doctree.findall(nodes.tgroup):
        rows = [list(map(words, row)) for row in columns.findall(nodes.row)]
        if sum(map(letters_needed, zip(*rows, strict=True))) > PHONE_LETTERS:
            columns.parent["classes"].append("ph-wide")
    for cell in doctree.findall(nodes.container):
        if "prompt_show" in cell and len(cell.children) == 1:  # there is no picture beneath it
            cell["prompt_show"], cell["prompt_hide"] = "Show the set-up", "Hide the set-up"


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("doctree-read", mark_blocks)
    app.connect("doctree-resolved", tie_numbers)
    return {"parallel_read_safe": True}
