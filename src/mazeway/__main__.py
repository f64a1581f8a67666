"""`python -m mazeway` is the `mazeway` command."""

from mazeway.cli import main

raise SystemExit(main())
