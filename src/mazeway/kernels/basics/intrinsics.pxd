# Single instructions that C has no portable name for.

from cpython.ref cimport PyObject
from libc.stdint cimport uint64_t

cdef extern from * nogil:
    """
    #include <stdint.h>
    #include <string.h>
    #if defined(_MSC_VER)
    #include <intrin.h>
    static __inline int mw_lowest_bit(uint64_t x) { unsigned long i; _BitScanForward64(&i, x); return (int)i; }
    static __inline int mw_highest_bit(uint64_t x) { unsigned long i; _BitScanReverse64(&i, x); return (int)i; }
    #define mw_unlikely(x) (x)
    #define mw_fetch_early(p) ((void)(p))
    #else
    #undef CYTHON_INLINE  /* hot loops rely on being copied for each constant argument */
    #define CYTHON_INLINE inline __attribute__((always_inline))
    #define mw_lowest_bit(x) __builtin_ctzll(x)
    #define mw_highest_bit(x) (63 ^ __builtin_clzll(x))
    #define mw_unlikely(x) __builtin_expect(!!(x), 0)
    #define mw_fetch_early(p) __builtin_prefetch(p)
    #endif
    static CYTHON_INLINE uint64_t mw_load_word(const void *p) { uint64_t x; memcpy(&x, p, 8); return x; }
    #if defined(__SSE2__) || defined(_M_X64)
    #include <emmintrin.h>
    #define mw_gather_16(p) _mm_movemask_epi8(_mm_slli_epi16(_mm_loadu_si128((const __m128i *)(p)), 7))
    #else
    #define mw_gather_8(p) (mw_load_word(p) * 0x0102040810204080ULL >> 56)
    #define mw_gather_16(p) (int)(mw_gather_8(p) | mw_gather_8((p) + 8) << 8)
    #endif
    static CYTHON_INLINE uint64_t mw_bits_of(double d) { return mw_load_word(&d); }
    static CYTHON_INLINE double mw_double_of(uint64_t x) { double d; memcpy(&d, &x, 8); return d; }
    """
    int lowest_bit "mw_lowest_bit"(uint64_t nonzero)
    int highest_bit "mw_highest_bit"(uint64_t nonzero)
    bint unlikely "mw_unlikely"(bint condition)
    void fetch_early "mw_fetch_early"(const void* address)
    uint64_t load_word "mw_load_word"(const void* unaligned)
    int gather_16 "mw_gather_16"(const unsigned char* flags)  # sixteen bytes of 0 or 1, as bits
    uint64_t bits_of "mw_bits_of"(double value)
    double double_of "mw_double_of"(uint64_t bits)
    Py_ssize_t reference_count "Py_REFCNT"(PyObject* value)
