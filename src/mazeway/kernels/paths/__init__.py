"""Kernels that list and count every path."""
