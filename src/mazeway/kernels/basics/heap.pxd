# A binary heap of nodes, lowest priority first.

from libc.stdint cimport uint32_t, uint64_t

from mazeway.kernels.basics.buffer cimport Buffer, reserve
from mazeway.kernels.basics.intrinsics cimport bits_of

cdef struct Entry:
    uint64_t priority  # the bits of a double >= 0, which sort as the double does
    uint32_t tie
    int node

cdef struct Heap:
    Buffer* buffer
    size_t size


cdef inline bint precedes(const Entry* a, const Entry* b) noexcept nogil:
    return a.priority < b.priority + (a.tie < b.tie)


cdef inline Entry* top(const Heap* heap) noexcept nogil:
    return <Entry*>heap.buffer.data


cdef inline void sift_up(Entry* entries, size_t hole, Entry entry) noexcept nogil:
    while hole and precedes(&entry, &entries[(hole - 1) // 2]):
        entries[hole] = entries[(hole - 1) // 2]
        hole = (hole - 1) // 2
    entries[hole] = entry


cdef inline int push(Heap* heap, int node, double priority, double cost) except -1 nogil:
    """Among equal priorities the dearest comes first: it has the least way left to go."""
    cdef Entry entry = Entry(bits_of(priority), <uint32_t>~(bits_of(cost) >> 31), node)
    heap.size += 1
    sift_up(<Entry*>reserve(heap.buffer, heap.size * sizeof(Entry)), heap.size - 1, entry)
    return 0


cdef inline int pop(Heap* heap) noexcept nogil:
    """Sift down to a leaf without comparing, then sift up: fewer branches to mispredict."""
    cdef Entry* entries = top(heap)
    cdef int node = entries[0].node
    cdef size_t size = heap.size - 1
    cdef size_t hole = 0
    cdef size_t child = 1
    while child < size:
        child += precedes(&entries[child + 1], &entries[child])
        entries[hole] = entries[child]
        hole = child
        child = 2 * child + 1
    if hole < size:
        sift_up(entries, hole, entries[size])
    heap.size = size
    return node
