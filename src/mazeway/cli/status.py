"""Exit statuses."""

DONE = 0
NO_ROUTE = MISMATCH = FAILED = 1
BAD_INPUT = 2
INTERNAL_ERROR = 70
INTERRUPTED = 130


def of_search(found: object) -> int:
    return DONE if found else NO_ROUTE
