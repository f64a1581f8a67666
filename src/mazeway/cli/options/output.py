"""The options that say where a result goes."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from numpy.typing import ArrayLike

from mazeway import views
from mazeway.cli import console
from mazeway.cli.signatures import Help, showing
from mazeway.errors import MazeError
from mazeway.results import Route, Trace


def saving(help: str) -> Help:
    return showing(help, "FILE", names=["-o", "--output"])


Json = Annotated[bool, showing("Print the result as JSON.")]


@dataclass
class PictureOptions:
    output: Annotated[
        str | None, saving("Save as .png, .svg, .gif, .html or .txt instead of drawing.")
    ] = None
    numbers: Annotated[bool, showing("With -o: number the cells in the order visited.")] = False
    heat: Annotated[bool, showing("With -o: colour the cells by the order visited.")] = False
    speed: Annotated[float | None, showing("Cells visited a second in an animation.", "N")] = None

    def check(self, *, plays: bool = False, waypoints: bool = False) -> None:
        """Refuse, before any work, what could not be honoured. `plays` is for `watch`."""
        if self.output is not None:
            views.check_save(self.output, self.numbers, self.heat, self.speed, waypoints)
        elif self.numbers or self.heat:
            raise MazeError("--numbers and --heat change a saved picture; add -o FILE.png")
        elif self.speed is not None and not plays:
            raise MazeError("--speed sets the pace of an animation; add -o FILE.gif")

    @property
    def shows_search(self) -> bool:
        is_animation = Path(self.output or "").suffix.lower() in (".gif", ".html")
        return is_animation or self.numbers or self.heat

    def save(self, shown: Route | Trace | list[Trace], waypoints: ArrayLike | None = None) -> None:
        if self.output is not None:
            views.save(shown, self.output, self.numbers, self.heat, self.speed, waypoints)
            console.note(f"saved {self.output}")
