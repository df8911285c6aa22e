"""A command's result, ready to be printed in any format."""

from pathlib import Path
from typing import Any, NamedTuple

from votecount.errors import Refusal
from votecount.files.game_file import GameFile
from votecount.templates.plain import as_json, fields_of

OWN_TEMPLATES = "templates"  # the folder beside the game file


class Report(NamedTuple):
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
            return render(self.template, {**fields_of(self.view), "view": self.view}, dialect, self.own_templates)
        except TemplateError as error:
            raise Refusal(str(error)) from None
