"""What a step of the gate left out, changed or doubts: the facts, which ``display`` words."""

from typing import Any


class Notice:
    """``kind`` names an entry of ``display.warning_text.WORDING``, which takes the ``facts``."""

    def __init__(self, kind: str, /, **facts: Any) -> None:
        self.kind, self.facts = kind, facts

    def __str__(self) -> str:
        from pharos_lib.display.warning_text import WORDING

        return WORDING[self.kind](**self.facts)
