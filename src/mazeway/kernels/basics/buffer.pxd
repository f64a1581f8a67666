# A block of memory that grows without the GIL. Whoever owns one frees `data`.

from libc.stdlib cimport realloc

from mazeway.kernels.basics.intrinsics cimport unlikely

cdef struct Buffer:
    void* data
    size_t capacity  # in bytes


cdef inline int grow(Buffer* buffer, size_t size) except -1 nogil:
    cdef size_t capacity = size + size // 2 + 1024
    cdef void* data = realloc(buffer.data, capacity)
    if data == NULL:
        with gil:
            raise MemoryError
    buffer.data = data
    buffer.capacity = capacity
    return 0


cdef inline void* reserve(Buffer* buffer, size_t size) except NULL nogil:
    """The buffer's data, at least `size` > 0 bytes long. It may have moved."""
    if unlikely(size > buffer.capacity):
        grow(buffer, size)
    return buffer.data
