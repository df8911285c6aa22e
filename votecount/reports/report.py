"""A command's result, ready to be printed in any format."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from votecount.errors import Refusal
from votecount.files.game_file import GameFile
from votecount.templates.plain import as_json

OWN_TEMPLATES = "templates"  # the folder beside the game file


@dataclass(frozen=True)
class Report:
    template: str
    view: Any
    file: GameFile
    engine: str = ""
    for_posting: bool = True  # otherwise it is read in the terminal, and plain text is the default

    @property
    def own_templates(self) -> Path:
        return self.file.path.parent.resolve() / OWN_TEMPLATES

    def render(self, format: str | None = None) -> str:
        if format == "json":
            return as_json(self.view)
        from votecount.templates.dialects import dialect_for
        from votecount.templates.render import TemplateError, render

        dialect = dialect_for(self.engine, format or (None if self.for_posting else "text"))
        try:
            return render(self.template, {**vars(self.view), "view": self.view}, dialect, self.own_templates)
        except TemplateError as error:
            raise Refusal(str(error)) from None
