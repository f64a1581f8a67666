"""One module a topic. Each has a docstring and a `run()` that yields `Result`s."""
