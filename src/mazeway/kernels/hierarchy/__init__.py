"""The loops that build and search the index of a prepared grid."""
