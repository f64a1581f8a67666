"""The public calls: check arguments, pick a kernel, wrap the result."""
