# The C side of `mazeway.events`; a test holds the two together.

from libc.stdint cimport int16_t, uint8_t, uint16_t

from mazeway.kernels.basics.buffer cimport Buffer, reserve

cdef enum Kind:
    DISCOVER, VISIT, IMPROVE, SKIP, SCAN, BACKTRACK, FOUND, DEEPEN

cdef enum Why:
    NONE, WALL, VISITED, QUEUED, LIMIT, STALE

cdef struct Record:
    uint8_t kind
    uint8_t reason
    uint16_t layer
    int row
    int col
    int parent_row
    int parent_col
    int16_t level
    int16_t parent_level
    double cost
    double priority


cdef class Recorder:
    cdef Buffer records
    cdef size_t count
    cdef size_t limit
    cdef bint visits_only

    cdef int refuse(self) except -1 nogil


cdef inline Record* next_record(Recorder recorder) except NULL nogil:
    """Room for one more event, which the caller fills in."""
    if recorder.count == recorder.limit:
        recorder.refuse()
    reserve(&recorder.records, (recorder.count + 1) * sizeof(Record))
    recorder.count += 1
    return <Record*>recorder.records.data + recorder.count - 1
