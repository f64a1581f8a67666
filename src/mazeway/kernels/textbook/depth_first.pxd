cdef enum:
    UNLIMITED = -1
    GO_BACK = 0xFFFF  # on the stack, under the links of each visited cell
