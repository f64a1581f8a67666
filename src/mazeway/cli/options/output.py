"""The options that say where a result goes. Only `-o` loads the code that saves."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated, Any

from numpy.typing import ArrayLike

import mazeway
from mazeway.cli import console
from mazeway.cli.signatures import Help, showing
from mazeway.errors import MazeError


def saving(help: str) -> Help:
    return showing(help, "FILE", names=["-o", "--output"])


Json = Annotated[bool, showing("Print the result as JSON.")]


@dataclass(eq=False, repr=False)
class FileOptions:
    """`-o`, and the keywords of `save`, each under its own name."""

    output: Annotated[str | None, saving("Save as .txt, .npz, .png, .svg, .html or .pdf.")] = None
    title: Annotated[str | None, showing("With -o: a title over the picture.", "TEXT")] = None
    labels: Annotated[bool, showing("With -o: number the rows and columns.")] = False

    @property
    def suffix(self) -> str:
        return Path(self.output or "").suffix.lower()

    def keywords(self) -> dict[str, Any]:
        given = asdict(self) | {"output": None}
        return {key: value for key, value in given.items() if not (value is None or value is False)}

    def check(self, **more: Any) -> None:
        """Refuse, before any work, what could not be honoured."""
        if self.output is not None:
            from mazeway.views.options import SaveOptions
            from mazeway.views.saving import checked_suffix

            checked_suffix(self.output, SaveOptions(**self.keywords(), **more))
        elif name := next(iter(self.keywords()), None):
            suffix = {"speed": "gif", "answers": "pdf"}.get(name, "png")
            raise MazeError(f"--{name} changes a saved file; add -o FILE.{suffix}")

    def save(self, shown: Any, waypoints: ArrayLike | None = None) -> None:
        if self.output is not None:
            mazeway.save(shown, self.output, waypoints=waypoints, **self.keywords())
            console.note(f"saved {self.output}")


@dataclass(eq=False, repr=False)
class MazeFileOptions(FileOptions):
    """For a maze with no search in it."""

    answers: Annotated[bool, showing("In a .pdf worksheet: add an answer key.")] = False

    def check(self, **more: Any) -> None:
        if self.output is not None:
            from mazeway.views.options import known_suffix

            known_suffix(self.output, (".txt", ".npz", ".png", ".svg", ".gif", ".html", ".pdf"))
        super().check(**more)


@dataclass(eq=False, repr=False)
class PictureOptions(FileOptions):
    """For a route or a search."""

    output: Annotated[
        str | None,
        saving(
            "Save instead of drawing: a picture (.png, .svg, .txt), an animation (.gif, .html) "
            "or the table of steps (.csv, .md)."
        ),
    ] = None
    numbers: Annotated[bool, showing("With -o: number the cells in the order visited.")] = False
    heat: Annotated[bool, showing("With -o: colour the cells by the order visited.")] = False
    scores: Annotated[bool, showing("With -o: write g, h and f in the cells.")] = False
    step: Annotated[int | None, showing("With -o: show the search after N visits.", "N")] = None
    tree: Annotated[bool, showing("With -o: draw the search tree.")] = False
    speed: Annotated[float | None, showing("Cells visited a second in an animation.", "N")] = None

    @property
    def shows_search(self) -> bool:
        if self.output is None:
            return False
        from mazeway.views.options import SaveOptions
        from mazeway.views.saving import shows_search

        return shows_search(self.output, SaveOptions(**self.keywords()))

    @property
    def needs_trace(self) -> bool:
        """Whether the file cannot be made from a route alone."""
        return self.scores or self.tree or self.suffix in (".csv", ".md")
