from mazeway.kernels.basics.buffer cimport Buffer, reserve

cdef struct Box:
    int top
    int bottom  # this and `right` are just outside
    int left
    int right

# What is left of a box: the cheapest costs through it. A row for each cell round it and then each
# source within it, and a column for each of those cells and then each target within it.
cdef struct Front:
    int cells
    int sources
    int targets
    size_t nodes  # where the numbers of the cells, sources and targets begin on their stack
    size_t costs  # where the matrix begins on its stack

cpdef enum:  # the flags of a cell
    ELIMINATED = 1
    IS_SOURCE = 2
    IS_TARGET = 4

cdef struct Stack:
    Buffer memory
    size_t used  # items


cdef inline int* room_for_nodes(Stack* stack, size_t count) except NULL nogil:
    """The top of the stack, with room for so many more. The stack may have moved."""
    return <int*>reserve(&stack.memory, (stack.used + count + 1) * sizeof(int)) + stack.used


cdef inline double* room_for_costs(Stack* stack, size_t count) except NULL nogil:
    return <double*>reserve(&stack.memory, (stack.used + count + 1) * sizeof(double)) + stack.used
