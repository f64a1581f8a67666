cdef enum:
    UNLIMITED = -1

cdef struct Frame:
    int cell
    int parent
    int link  # the parent's link that leads here; once a call is entered, the next of its own to try
    int depth
