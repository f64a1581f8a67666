# A ring of unsorted buckets, each for a narrow band of priorities.
#
# A label whose band lies beyond the ring waits in one further bucket, the overflow.

from libc.math cimport INFINITY
from libc.string cimport memset

from mazeway.kernels.basics.buffer cimport Buffer, reserve
from mazeway.kernels.basics.intrinsics cimport unlikely
from mazeway.kernels.runs.scratch cimport BUCKETS

cdef struct Label:  # a way to a node
    double cost
    int node
    int mark  # or minus the parent, if a mark cannot name it

cdef struct BucketQueue:
    Buffer* buckets
    double origin  # the priority at which band 0 begins
    double per_cost  # 1 / the width of a band
    int count  # of the buckets in use, a power of 2; the fewer, the more their memory is reused
    long long band  # the one being expanded
    double overflow_band  # the lowest in the overflow
    size_t size
    size_t sizes[BUCKETS + 1]


cdef inline Label* room_for(Buffer* buffer, size_t labels) except NULL nogil:
    return <Label*>reserve(buffer, labels * sizeof(Label))


cdef inline void clear(BucketQueue* queue, Buffer* buckets, double origin, double width) noexcept nogil:
    memset(queue, 0, sizeof(BucketQueue))
    queue.buckets = buckets
    queue.count = BUCKETS
    queue.origin = origin
    queue.per_cost = 1 / max(width, 1e-300)
    queue.overflow_band = INFINITY


cdef inline double band_of(const BucketQueue* queue, double priority) noexcept nogil:
    return (priority - queue.origin) * queue.per_cost


cdef inline int put(BucketQueue* queue, Label label, double priority) except -1 nogil:
    cdef double band = band_of(queue, priority) + 1e-9  # so that rounding splits no ties
    cdef int bucket = BUCKETS
    if unlikely(band >= queue.band + queue.count):
        queue.overflow_band = min(queue.overflow_band, band)
    else:
        bucket = max(<long long>band, queue.band) & (queue.count - 1)
    cdef size_t size = queue.sizes[bucket]
    room_for(queue.buckets + bucket, size + 1)[size] = label
    queue.sizes[bucket] = size + 1
    queue.size += 1
    return 0


cdef inline int next_bucket(BucketQueue* queue) noexcept nogil:
    """Move on to the lowest band with labels. If that is BUCKETS, they must all be put again."""
    if queue.size == queue.sizes[BUCKETS]:
        queue.band = <long long>min(queue.overflow_band, 1e15)
    while not queue.sizes[queue.band & (queue.count - 1)] and queue.band + 1 <= queue.overflow_band:
        queue.band += 1
        if unlikely(queue.band > 1e15):
            break
    if unlikely(queue.band + 1 > queue.overflow_band or queue.band >= 1e15):
        queue.overflow_band = INFINITY
        return BUCKETS
    return queue.band & (queue.count - 1)


cdef inline Label* take(BucketQueue* queue, int bucket, size_t count) noexcept nogil:
    """The newest labels of a bucket. They stay in place until another is put there."""
    queue.sizes[bucket] -= count
    queue.size -= count
    return <Label*>queue.buckets[bucket].data + queue.sizes[bucket]
