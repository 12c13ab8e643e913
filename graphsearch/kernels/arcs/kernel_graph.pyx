"""A graph's arrays as kernels hold them: checked pointers, labels and idle workspaces."""

cimport cython
from cpython.list cimport PyList_New, PyList_SET_ITEM
from cpython.ref cimport Py_INCREF
from cpython.sequence cimport PySequence_Fast_ITEMS
from libc.math cimport floor, log2
from libc.stdint cimport uint32_t

from graphsearch.kernels.arcs.cursor cimport arc_between
from graphsearch.kernels.support.intrinsics cimport prefetch
from graphsearch.kernels.support.memory cimport address, append, extend, release_list, reserve
from graphsearch.kernels.support.numbers cimport as_python


cdef extern from "Python.h":
    void PyObject_GC_UnTrack(void* instance)


cdef KernelGraph bind(object arrays):
    """Return the handle of a `Lattice` or of `CompressedRows`, which is made once."""
    if arrays.kernel_graph is None:
        arrays.kernel_graph = KernelGraph(arrays)
    cdef KernelGraph graph = arrays.kernel_graph
    graph.integral = arrays.integral  # an edit of a grid may have changed it
    return graph


@cython.final
cdef class KernelGraph:
    def __cinit__(self, arrays):
        self.idle, self.is_grid = arrays.workspaces, arrays.is_grid
        if self.is_grid:
            bind_grid(self, arrays)
        else:
            bind_sparse(self, arrays)
        if (hidden := arrays.hidden) is not None:
            self.hidden = self.sparse.hidden = <const uint8_t*>address(hidden, "bool", self.size)
            self.arrays += (hidden,)
        self.sparse.masked = self.sparse.hidden != NULL or self.sparse.closed != NULL

    cdef int32_t number(self, object node) except -1:
        """Return the number of a node, which is checked to lie inside the arrays."""
        cdef int64_t row, column, number
        if self.is_grid:
            row, column = node
            if not (0 <= row < self.grid.height and 0 <= column < self.grid.width):
                raise IndexError(f"there is no cell {node}")
            return row * self.grid.width + column
        number = self.index(node)
        if not 0 <= number < self.size:
            raise IndexError(f"there is no node number {number}")
        return number

    cdef int32_t plain_number(self, object node) except -2:
        """Return the number of a node as a user gave it; or -1 for a wall, or in any doubt."""
        cdef int32_t number
        if self.is_grid and not (type(node) is tuple and are_ints(node)):
            return -1
        try:
            number = self.number(node)
        except Exception:
            return -1
        return number if self.open == NULL or self.open[number] else -1

    cdef int number_each(self, object nodes, IntList* numbers) except -1:
        for node in nodes:
            append(numbers, self.number(node))
        return 0

    cdef int list_nodes(self, IntList* numbers) except -1:
        """List every node that is neither a wall nor avoided."""
        cdef int32_t node, is_open
        reserve(numbers, self.size + 1)
        cdef int32_t* place = numbers.items
        for node in range(self.size):  # with no branch, which random walls would mispredict
            place[0] = node
            is_open = 1 if self.open == NULL else self.open[node] != 0
            place += is_open if self.hidden == NULL else is_open & (self.hidden[node] == 0)
        numbers.size = place - numbers.items
        return 0

    @cython.boundscheck(False)
    @cython.wraparound(False)
    cdef object label(self, int32_t node):
        """Return the node as the user knows it."""
        cdef uint32_t width = self.grid.width
        if self.labels is None:
            return self.first_label + node
        if not self.is_grid:
            return self.labels[node]
        cell = (self.labels[<uint32_t>node // width], self.labels[<uint32_t>node % width])
        PyObject_GC_UnTrack(<void*>cell)  # two ints can be in no cycle
        return cell

    cdef list labelled(self, const int32_t* nodes, Py_ssize_t count):
        cdef list labels = PyList_New(count)
        cdef Py_ssize_t place
        cdef bint is_scattered = self.labels is not None and not self.is_grid
        for place in range(count):
            if is_scattered and place + 16 < count:
                prefetch(PySequence_Fast_ITEMS(self.labels) + nodes[place + 16])
                prefetch(PySequence_Fast_ITEMS(self.labels)[nodes[place + 8]])
            label = self.label(nodes[place])
            Py_INCREF(label)
            PyList_SET_ITEM(labels, place, label)
        return labels

    cdef object cost_in_python(self, double cost):
        return as_python(cost, not self.integral)

    cdef double cost_of(self, const IntList* path) noexcept nogil:
        """Add up a path from left to right."""
        cdef double total = 0
        cdef Py_ssize_t step
        for step in range(1, path.size):
            if self.is_grid:
                total += arc_between(&self.grid, path.items[step - 1], path.items[step]).cost
            else:
                total += arc_between(&self.sparse, path.items[step - 1], path.items[step]).cost
        return total

    cdef tuple found(self, const IntList* path, double cost, int64_t expanded):
        """Return the `Ending` of a search that found this path."""
        cdef LazyNodes keys = None
        if self.arc_keys is not None:
            keys = lazy_nodes(self, path.items, path.size)
            keys.as_keys = True
        nodes = lazy_nodes(self, path.items, path.size)
        total = self.cost_in_python(cost) if path.size > 1 else 0
        return nodes, total, expanded, False, keys, None

    cdef Workspace borrow(self):
        """Take a workspace that no other thread, and no search further up the stack, holds."""
        cdef Workspace space = self.idle.pop() if self.idle else Workspace(self.size)
        if space.size != self.size:
            raise ValueError("the workspace belongs to another graph")
        space.begin()
        return space

    cdef give_back(self, Workspace space):
        space.trim()
        self.idle.append(space)


cdef inline bint are_ints(tuple parts) noexcept:
    for part in parts:
        if type(part) is not int:
            return False
    return True


@cython.final
cdef class LazyNodes:
    """A list of nodes, or of the keys of the arcs between them, that is built when it is called.

    `source` is a `KernelGraph`, or a list with the label of each number.
    """

    def __dealloc__(self):
        release_list(&self.numbers)

    def __call__(self):
        cdef const int32_t* nodes = self.numbers.items
        cdef Py_ssize_t place, count = self.numbers.size
        cdef KernelGraph graph
        if self.built is not None:
            return self.built
        if type(self.source) is list:
            self.built = [(<list>self.source)[nodes[place]] for place in range(count)]
        elif self.as_keys:
            graph = self.source
            self.built = [
                graph.arc_keys[arc_between(&graph.sparse, nodes[place - 1], nodes[place]).rest - 1]
                for place in range(1, count)
            ]
        else:
            self.built = (<KernelGraph?>self.source).labelled(nodes, count)
        return self.built

    def __reduce__(self):
        return list, (self(),)


cdef LazyNodes lazy_nodes(object source, const int32_t* numbers, Py_ssize_t count):
    cdef LazyNodes nodes = LazyNodes.__new__(LazyNodes)
    nodes.source = source
    extend(&nodes.numbers, numbers, count)
    return nodes


cdef bind_grid(KernelGraph graph, lattice):
    from graphsearch.arrays.lattice import MOVES

    cdef GridArcs* grid = &graph.grid
    cdef KernelGraph original
    moves, costs, open_cells = graph.arrays = lattice.moves, lattice.costs, lattice.open
    grid.height, grid.width = moves.shape
    graph.size = <int32_t>moves.size
    grid.moves = <const uint8_t*>address(moves, "uint8", graph.size)
    graph.open = <const uint8_t*>address(open_cells, "bool", graph.size)
    if costs is not None:
        grid.costs = <const double*>address(costs, "float64", graph.size)
    grid.backward = lattice.backward
    for move, (down, right) in enumerate(MOVES):
        grid.down[move], grid.right[move] = down, right
        grid.offset[move] = down * grid.width + right
        grid.length[move] = lattice.diagonal if down and right else 1.0
        require_inside(grid, move)
    if lattice.original is None:
        graph.labels = tuple(range(max(grid.height, grid.width)))  # shared by every path's cells
        graph.bucket_width = 1 if costs is None else bucket_width(costs.ravel(), 0.25)
    else:
        original = bind(lattice.original)
        graph.labels = original.labels
        graph.bucket_width = 1 if costs is None else original.bucket_width
        if len(graph.labels) < max(grid.height, grid.width):
            raise ValueError("the lattice belongs to another grid")


cdef int require_inside(const GridArcs* grid, int move) except -1:
    """Raise if the move is legal from a cell on the border that it crosses."""
    cdef Py_ssize_t row, column, legal = 0
    if grid.down[move]:
        row = grid.height - 1 if grid.down[move] > 0 else 0
        for column in range(grid.width):
            legal |= grid.moves[row * grid.width + column]
    if grid.right[move]:
        column = grid.width - 1 if grid.right[move] > 0 else 0
        for row in range(grid.height):
            legal |= grid.moves[row * grid.width + column]
    if legal >> move & 1:
        raise ValueError("a move leads out of the grid")
    return 0


cdef bind_sparse(KernelGraph graph, rows):
    # The rows checked themselves when they were made, and they cannot be written to.
    cdef SparseArcs* sparse = &graph.sparse
    graph.arrays = rows.first, rows.heads, rows.costs, rows.coordinates, rows.closed
    first, heads, costs, points, closed = graph.arrays
    graph.size = len(rows.numbering)
    sparse.first = <const int32_t*>address(first, "int32", graph.size + 1)
    sparse.heads = <const int32_t*>address(heads, "int32", sparse.first[graph.size])
    sparse.costs = <const double*>address(costs, "float64", sparse.first[graph.size])
    if points is not None:
        sparse.coordinates = <const double*>address(points, "float64", 2 * graph.size)
    if closed is not None:
        sparse.closed = <const uint8_t*>address(closed, "bool", sparse.first[graph.size])
    labels = rows.numbering.labels
    if isinstance(labels, range) and abs(labels.start) < 1 << 62:
        graph.first_label = labels.start
    else:
        graph.labels = tuple(labels)
        if len(graph.labels) != graph.size:
            raise ValueError("the labels do not match the rows")
    graph.index, graph.arc_keys = rows.numbering.index, rows.keys
    graph.bucket_width = bucket_width(costs, 4)


cdef double bucket_width(costs, double share) except -1:
    """Return a power of two near this share of the typical cost, or 0 to ask for a heap."""
    sample = costs[:: len(costs) // 1000 | 1]
    sample = sample[sample > 0]
    sample.sort()
    if not len(sample):
        return 1
    low, typical, high = sample[[len(sample) // 10, len(sample) // 2, len(sample) * 9 // 10]]
    if high / 10_000 > low or not 1e-300 < typical < 1e290:
        return 0
    return 2 ** floor(log2(typical * share))
