"""The costs or parents that a finished search of Python objects found, read where they lie."""

cimport cython

from graphsearch.kernels.support.interrupts cimport poll_interrupts
from graphsearch.kernels.support.numbers cimport as_python
from graphsearch.kernels.support.workspace cimport Record, is_reached, step_into


@cython.final
@cython.auto_pickle(False)
cdef class Findings:
    """Looks nodes up as a dict does. Calling it builds that dict, which takes far longer.

    Only the findings of costs may be counted or iterated over.
    """

    cdef object value_of(self, int number):
        cdef Record record = self.space.records[number]
        if self.gives_parents:
            return self.table.labels[record.parent]
        cdef bint is_float = step_into(self.space, number).total_is_float and not self.are_depths
        return as_python(record.cost, is_float)

    def get(self, node, default=None):
        cdef int number = self.table.find(node)
        if number < 0 or not is_reached(self.space, number):
            return default
        if self.gives_parents and self.space.records[number].parent < 0:
            return default
        return self.value_of(number)

    def __contains__(self, node):
        return self.get(node, self) is not self

    def __getitem__(self, node):
        if (value := self.get(node, self)) is self:
            raise KeyError(node)
        return value

    def __len__(self):
        return self.space.reached.size

    def __iter__(self):
        cdef Py_ssize_t place
        for place in range(self.space.reached.size):
            yield self.table.labels[self.space.reached.items[place]]

    def each_value(self):
        cdef Py_ssize_t place
        for place in range(self.space.reached.size):
            yield self.value_of(self.space.reached.items[place])

    def __call__(self):
        cdef dict built = {}
        cdef int number
        for number in self.space.reached.items[:self.space.reached.size]:
            poll_interrupts(&self.space.work, 8)
            if not (self.gives_parents and self.space.records[number].parent < 0):
                built[self.table.labels[number]] = self.value_of(number)
        return built


cdef Findings findings(NodeTable table, bint gives_parents, bint are_depths):
    cdef Findings found = Findings.__new__(Findings)
    found.table, found.space = table, table.space
    found.gives_parents, found.are_depths = gives_parents, are_depths
    return found
