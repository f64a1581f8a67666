"""One module for each subcommand. Its `run` takes the options, and its docstring is the help."""
