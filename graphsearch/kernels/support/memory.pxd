# Memory: the checked way into a numpy array, and lists that grow.

from cpython.buffer cimport PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport int32_t
from libc.stdlib cimport calloc, free, qsort, realloc
from libc.string cimport memcpy, memset

from graphsearch.kernels.support.intrinsics cimport prefer_huge_pages


cdef inline void* address(object array, str dtype, Py_ssize_t length) except NULL:
    """Return the array's memory, once its type, layout and length are as the kernel assumes."""
    if array.dtype != dtype or array.size != length:
        raise ValueError(f"expected {length} of {dtype}, not {array.size} of {array.dtype}")
    if not (array.flags.c_contiguous and array.flags.aligned):
        raise ValueError("expected a contiguous, aligned array")
    cdef Py_buffer buffer
    PyObject_GetBuffer(array, &buffer, PyBUF_SIMPLE)
    cdef void* memory = buffer.buf
    PyBuffer_Release(&buffer)  # the caller keeps the array, and with it the memory
    return memory


cdef inline void* resized(void* memory, size_t size) except NULL nogil:
    memory = realloc(memory, size)
    if memory == NULL:
        with gil:
            raise MemoryError("no memory left for the search")
    prefer_huge_pages(memory, size)
    return memory


cdef inline void* zeroed(size_t size) except NULL nogil:
    """Return new memory full of zeros, whose pages cost nothing until they are used."""
    cdef void* memory = calloc(size + 1, 1)
    if memory == NULL:
        with gil:
            raise MemoryError("no memory left for the search")
    prefer_huge_pages(memory, size)
    return memory


cdef inline void* extended(void* items, size_t item_size, size_t count, size_t new_count) \
        except NULL nogil:
    """Make room for more items, which begin as zeros."""
    items = resized(items, new_count * item_size)
    memset(<char*>items + count * item_size, 0, (new_count - count) * item_size)
    return items


cdef struct IntList:
    int32_t* items
    Py_ssize_t size
    Py_ssize_t capacity


cdef inline int reserve(IntList* numbers, Py_ssize_t capacity) except -1 nogil:
    if capacity > numbers.capacity:
        numbers.items = <int32_t*>resized(numbers.items, capacity * sizeof(int32_t))
        numbers.capacity = capacity
    return 0


cdef inline int append(IntList* numbers, int32_t number) except -1 nogil:
    if numbers.size == numbers.capacity:
        reserve(numbers, numbers.size * 3 // 2 + 16)
    numbers.items[numbers.size] = number
    numbers.size += 1
    return 0


cdef inline int extend(IntList* numbers, const int32_t* more, Py_ssize_t count) except -1 nogil:
    if numbers.size + count > numbers.capacity:
        reserve(numbers, numbers.size * 3 // 2 + count)
    if count:
        memcpy(numbers.items + numbers.size, more, count * sizeof(int32_t))
    numbers.size += count
    return 0


cdef inline int compare(const void* one, const void* other) noexcept nogil:
    return (<const int32_t*>one)[0] - (<const int32_t*>other)[0]


cdef inline void sort_list(IntList* numbers) noexcept nogil:
    """Sort numbers of 0 or more."""
    if numbers.size > 1:
        qsort(numbers.items, numbers.size, sizeof(int32_t), compare)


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
