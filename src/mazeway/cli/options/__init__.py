"""The options that several subcommands share, each written once."""
