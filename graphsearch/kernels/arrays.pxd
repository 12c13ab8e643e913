# Memory: the checked way into a numpy array, and lists that grow.

from libc.stdint cimport int32_t
from libc.stdlib cimport free, realloc
from libc.string cimport memcpy


cdef inline void* address(object array, str dtype, Py_ssize_t length) except NULL:
    """Return the array's memory, once its type, layout and length are as the kernel assumes."""
    if array.dtype != dtype or array.size != length:
        raise ValueError(f"expected {length} of {dtype}, not {array.size} of {array.dtype}")
    if not (array.flags.c_contiguous and array.flags.aligned):
        raise ValueError("expected a contiguous, aligned array")
    return <void*><size_t>array.__array_interface__["data"][0]


cdef inline void* resized(void* memory, size_t size) except NULL nogil:
    memory = realloc(memory, size)
    if memory == NULL:
        with gil:
            raise MemoryError("no memory left for the search")
    return memory


cdef struct IntList:
    int32_t* items
    Py_ssize_t size
    Py_ssize_t capacity


cdef inline int append(IntList* numbers, int32_t number) except -1 nogil:
    if numbers.size == numbers.capacity:
        numbers.items = <int32_t*>resized(numbers.items, (numbers.size * 3 // 2 + 16) * 4)
        numbers.capacity = numbers.size * 3 // 2 + 16
    numbers.items[numbers.size] = number
    numbers.size += 1
    return 0


cdef inline int extend(IntList* numbers, const int32_t* more, Py_ssize_t count) except -1 nogil:
    cdef Py_ssize_t size = numbers.size + count
    if size > numbers.capacity:
        numbers.items = <int32_t*>resized(numbers.items, (size * 3 // 2 + 16) * 4)
        numbers.capacity = size * 3 // 2 + 16
    if count:
        memcpy(numbers.items + numbers.size, more, count * 4)
    numbers.size = size
    return 0


cdef inline void release_list(IntList* numbers) noexcept nogil:
    free(numbers.items)
    numbers[0] = IntList(NULL, 0, 0)


cdef inline void reverse_list(IntList* numbers) noexcept nogil:
    cdef int32_t* items = numbers.items
    cdef Py_ssize_t low, last = numbers.size - 1
    for low in range(numbers.size // 2):
        items[low], items[last - low] = items[last - low], items[low]


cdef inline object as_array(const IntList* numbers):
    """Return a numpy copy of the list."""
    import numpy

    array = numpy.empty(numbers.size, "int32")
    if numbers.size:
        memcpy(address(array, "int32", numbers.size), numbers.items, numbers.size * 4)
    return array
