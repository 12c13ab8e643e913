from libc.stdint cimport int32_t, int64_t

from graphsearch.kernels.arcs.node_table cimport Code, NodeTable
from graphsearch.kernels.arcs.sources cimport Cursor, ObjectArcs
from graphsearch.kernels.support.memory cimport IntList
from graphsearch.kernels.support.workspace cimport Workspace


cdef enum Keeping:  # how long a row must last
    UNTIL_THE_NEXT
    ON_A_STACK
    ON_A_STACK_WITH_ITS_NODES  # the nodes that a row numbered are forgotten with it
    FOR_GOOD


cdef class Reader:
    cdef ObjectArcs arcs
    cdef NodeTable table
    cdef Workspace space  # of the search that reads
    cdef list labels  # how this side of the search spells each node
    cdef list heads  # the object at the end of each arc in the row
    cdef Code* codes  # of each of those objects
    cdef list iterators  # of the rows on the stack, if they are lazy
    cdef object edge_label  # of the arc that is being added
    cdef list row_labels, step_labels  # of each arc in the row; of the arc into each node
    cdef dict crossing_labels  # by `(tail, head)`, of arcs into what a backward search has reached
    cdef object graph, listing  # `listing` is the graph's method, once it has been looked up
    cdef object ordered_by  # the name of the search, if it refuses negative costs
    cdef double deadline
    cdef bint backward, lists_labels
    cdef Keeping keeping
    cdef bint refuses_negative, needs_exact_costs, has_unit_costs, is_hashing
    cdef bint may_repeat  # whether two arcs of the row may have one head
    cdef int32_t row_start, size, capacity
    cdef int32_t numbered  # the arcs from here up to `size` have codes, and no numbers yet
    cdef IntList places  # for each node, where it last stood in the later part of a long row
    cdef IntList bounds  # two numbers for each row on the stack, or for each row that is kept
    cdef int64_t work

    cdef int open(self, object source) except -1
    cdef int clear(self) except -1
    cdef int read(self, Cursor* arc) except -1
    cdef bint read_one_more(self, Cursor* arc) except -1 with gil
    cdef int drop_last_row(self) except -1 with gil
    cdef int respell(self, int32_t arc) except -1 with gil
    cdef int keep_label(self, int32_t arc) except -1 with gil
    cdef object edges_of(self, object node)
    cdef list spellings(self)
    cdef int fill_row(self, object node) except -1
    cdef object start_lazy_row(self, object node)
    cdef int add_item(self, object node, object item) except -1
    cdef int add(self, object head, double cost, bint is_float, bint may_repeat) except -1
    cdef int add_pair(self, object node, object pair) except -1
    cdef int add_edge(self, object node, object edge) except -1
    cdef int add_checked(self, object node, object pairs) except -1
