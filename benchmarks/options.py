"""What the person running the benchmarks asked for. Each suite's process gets a copy."""

from dataclasses import dataclass


@dataclass
class Options:
    rows: str = ""
    """Measure only the rows whose name contains this."""
    inputs: str = ""
    """Use only the maps whose name contains one of these comma-separated words."""
    long: bool = False
    release: str | None = None
    """The Python of an environment that holds the release."""

    def wants_row(self, name: str) -> bool:
        return self.rows.lower() in name.lower().replace("`", "")

    def wants_input(self, name: str) -> bool:
        return any(word in name.lower() for word in self.inputs.lower().split(","))


options = Options()
