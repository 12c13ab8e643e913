"""Run one of the compiled loops on any graph: for a path, for an order, or for all costs."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport INT64_MAX, int32_t, int64_t
from libc.stdlib cimport free

from graphsearch.kernels.arcs.cursor cimport Arcs
from graphsearch.kernels.arcs.findings cimport findings
from graphsearch.kernels.arcs.reader cimport (
    FOR_GOOD, ON_A_STACK, ON_A_STACK_WITH_ITS_NODES, UNTIL_THE_NEXT, Keeping,
)
from graphsearch.kernels.arcs.sources cimport GridArcs, LatticeArcs, SparseArcs
from graphsearch.kernels.grids.ruler cimport hold_ruler
from graphsearch.kernels.searches.bellman_ford cimport bellman_ford
from graphsearch.kernels.searches.best_first cimport best_first, closest
from graphsearch.kernels.searches.bidirectional cimport (
    bidirectional_breadth_first, bidirectional_dijkstra, join_paths,
)
from graphsearch.kernels.searches.breadth_first cimport breadth_first
from graphsearch.kernels.searches.callbacks cimport Callbacks
from graphsearch.kernels.searches.depth_first cimport depth_first
from graphsearch.kernels.searches.guide cimport NO_METRIC, RULER, aim_at, metric_named
from graphsearch.kernels.searches.head_starts cimport HeadStarts
from graphsearch.kernels.searches.iterative_deepening cimport iterative_deepening
from graphsearch.kernels.searches.task cimport EXHAUSTED, FOUND, NEGATIVE_CYCLE, PAUSED, Task
from graphsearch.kernels.support.memory cimport IntList, address, release_list
from graphsearch.kernels.support.numbers cimport as_python, give_up, require_exact
from graphsearch.kernels.support.workspace cimport Step, Workspace, is_reached

from graphsearch.core.arc_sources import Arrays

cdef enum Loop:
    BREADTH_FIRST, DEPTH_FIRST, BEST_FIRST, GREEDY, IDDFS, IDA_STAR, BELLMAN_FORD
    BIDIRECTIONAL_DIJKSTRA, BIDIRECTIONAL_BREADTH_FIRST

cdef dict LOOPS = {
    "breadth_first": (BREADTH_FIRST, UNTIL_THE_NEXT),
    "depth_first": (DEPTH_FIRST, ON_A_STACK),
    "best_first": (BEST_FIRST, UNTIL_THE_NEXT),
    "greedy": (GREEDY, UNTIL_THE_NEXT),
    "iddfs": (IDDFS, ON_A_STACK_WITH_ITS_NODES),
    "ida_star": (IDA_STAR, ON_A_STACK_WITH_ITS_NODES),
    "bellman_ford": (BELLMAN_FORD, FOR_GOOD),
    "bidirectional_dijkstra": (BIDIRECTIONAL_DIJKSTRA, UNTIL_THE_NEXT),
    "bidirectional_breadth_first": (BIDIRECTIONAL_BREADTH_FIRST, UNTIL_THE_NEXT),
}


cdef double ring_of(query) except -1:
    ring = query.last_ring()
    return ring if ring < INT64_MAX else INFINITY


cdef int resume_loop(
    Loop loop, const Arcs* arcs, const Arcs* back_arcs, Workspace space, Workspace back, Task* task
) except -1 nogil:
    if loop == BREADTH_FIRST:
        return breadth_first(arcs, space, task)
    if loop == DEPTH_FIRST:
        return depth_first(arcs, space, task)
    if loop == BEST_FIRST or loop == GREEDY:
        return best_first(arcs, space, task)
    if loop == IDDFS or loop == IDA_STAR:
        return iterative_deepening(arcs, space, task)
    if loop == BELLMAN_FORD:
        return bellman_ford(arcs, space, task)
    if loop == BIDIRECTIONAL_DIJKSTRA:
        return bidirectional_dijkstra(arcs, back_arcs, space, back, task)
    return bidirectional_breadth_first(arcs, back_arcs, space, back, task)


cdef class Search(Callbacks):
    """A loop with its task. The three subclasses differ in what they make of it."""

    cdef Task task
    cdef Loop loop
    cdef IntList goal_numbers
    cdef int outcome
    cdef bint is_running, is_without_gil
    cdef object refuse_cycle, anchors

    def __dealloc__(self):
        release_list(&self.goal_numbers)
        release_list(&self.task.starts)
        release_list(&self.task.back_starts)
        release_list(&self.task.history)
        release_list(&self.task.pruned)
        release_list(&self.task.pending)
        free(<void*>self.task.goals.points)

    cdef set_up(self, query, str loop, bint needs_exact_costs):
        cdef Keeping keeping
        self.loop, keeping = LOOPS[loop]
        if keeping == ON_A_STACK_WITH_ITS_NODES and self.task.keeps_history:
            keeping = ON_A_STACK  # the history needs the nodes' numbers to last
        cdef bint from_both_ends = self.loop >= BIDIRECTIONAL_DIJKSTRA
        graph = query.graph
        source = graph.arc_source(query.backward)
        back_source = graph.arc_source(True) if from_both_ends else None
        if isinstance(source, Arrays):
            if self.loop in (IDDFS, IDA_STAR):  # which would walk each of them, remembering none
                source = source.without_parallel_arcs()
            self.open_arrays(source, back_source)
        else:
            checked = query.checked_graph()
            self.open_objects(source, checked, keeping, needs_exact_costs)
            if from_both_ends:
                self.open_backwards(back_source, checked.reverse())
        if from_both_ends and self.back is None:
            raise ValueError("the graph has no reverse")
        self.set_starts_and_goals(query, from_both_ends)
        self.set_limits(query)
        self.set_heuristic(query.estimate)

    cdef set_starts_and_goals(self, query, bint from_both_ends):
        cdef Task* task = &self.task
        task.one_start_at_a_time = query.starts_anywhere
        if task.one_start_at_a_time and self.arrays is not None:
            self.arrays.list_nodes(&task.starts)
        else:
            self.number_each(query.roots(), &task.starts)
        if from_both_ends:
            self.number_each(query.open_goals(), &task.back_starts)
        else:
            self.number_each(query.goals, &self.goal_numbers)
        self.predicate = query.predicate
        task.has_predicate = self.predicate is not None
        task.goals_to_go = task.has_predicate or self.goal_numbers.size > 0
        task.callbacks, task.meeting = <void*>self, -1

    cdef set_limits(self, query):
        cdef Task* task = &self.task
        max_expansions, max_cost = query.max_expansions, query.max_cost
        task.max_expansions = INT64_MAX if max_expansions == INFINITY else max_expansions
        task.max_depth = query.max_depth if query.max_depth < INT64_MAX else INFINITY
        task.last_ring = INFINITY if self.arrays is not None else ring_of(query)
        task.max_whole_cost = task.max_float_cost = max_cost.for_floats
        if task.max_float_cost < INFINITY:
            task.max_whole_cost = max_cost.for_kernel(True)
        if self.arrays is not None:  # which hold one type of cost
            task.whole_costs = self.arrays.integral
            task.saw_float = not task.whole_costs
            if task.whole_costs:
                task.max_float_cost = task.max_whole_cost
        task.counts_edges = self.loop == IDDFS
        task.next_bound = task.least_to_go = INFINITY

    cdef set_heuristic(self, estimate):
        cdef Task* task = &self.task
        cdef bint has_points = self.arrays is not None and (
            self.arrays.axes == 2 or self.arrays.sparse.coordinates != NULL
        )
        task.greedy = self.loop == GREEDY
        task.guided = estimate is not None and self.loop in (BEST_FIRST, GREEDY, IDA_STAR)
        task.consistent = not task.guided or estimate.consistent
        if task.guided:
            self.estimate, self.measure, task.scale = estimate, estimate.measure, estimate.scale
            task.goals.metric = metric_named(estimate.metric) if has_points else NO_METRIC
        if self.arrays is not None and self.arrays.is_flat:
            aim_at(&self.arrays.grid, &self.goal_numbers, &task.goals)
        elif self.arrays is not None and self.arrays.axes:
            if task.guided and estimate.metric == "ruler":
                self.take_bearing(estimate.measure)
            aim_at(&self.arrays.lattice, &self.goal_numbers, &task.goals)
        else:
            aim_at[SparseArcs](
                &self.arrays.sparse if has_points else NULL, &self.goal_numbers, &task.goals
            )

    cdef take_bearing(self, bearing):
        import numpy

        cdef Task* task = &self.task
        self.anchors = numpy.array(bearing.anchors, "float64")
        hold_ruler(&task.goals.bearing, &self.arrays.lattice, bearing.ruler)
        task.goals.metric, task.goals.bearing.anchor_count = RULER, len(self.anchors)
        task.goals.bearing.anchors = <const double*>address(
            self.anchors, "float64", len(self.anchors) * (self.arrays.axes + 1)
        )

    cdef int resume(self, int64_t count) except -1:
        """Expand up to so many nodes. After an error, the search cannot go on."""
        cdef Task* task = &self.task
        if self.is_running:
            raise RuntimeError("a search cannot be stepped while it is running")
        if self.space is None or self.outcome != PAUSED:
            return 0
        task.stop = task.expanded + min(count, task.max_expansions - task.expanded)
        cdef bint calls_python = task.has_predicate or (
            task.guided and (task.goals.metric == NO_METRIC or self.loop == IDA_STAR)
        )
        self.is_running = True
        try:
            if self.arrays is None:
                self.outcome = resume_loop(
                    self.loop, &self.reader.arcs,
                    &self.reader.arcs if self.back_reader is None else &self.back_reader.arcs,
                    self.space, self.back, task,
                )
            elif calls_python or count < 64:  # keeping the GIL is then quicker than passing it
                self.outcome = self.resume_in_arrays()
            else:
                self.is_without_gil = True
                with nogil:
                    self.outcome = self.resume_in_arrays()
            task.has_begun = True
            if self.outcome == NEGATIVE_CYCLE:
                self.raise_cycle()
        except BaseException:
            self.release()
            raise
        finally:
            self.is_running = self.is_without_gil = False
        return 0

    cdef int resume_in_arrays(self) except -1 nogil:
        cdef bint both = self.loop >= BIDIRECTIONAL_DIJKSTRA
        if self.arrays.is_flat:
            return resume_loop[GridArcs](
                self.loop, &self.arrays.grid, &self.back_arrays.grid if both else NULL,
                self.space, self.back, &self.task,
            )
        if self.arrays.axes:
            return resume_loop[LatticeArcs](
                self.loop, &self.arrays.lattice, &self.back_arrays.lattice if both else NULL,
                self.space, self.back, &self.task,
            )
        return resume_loop[SparseArcs](
            self.loop, &self.arrays.sparse, &self.back_arrays.sparse if both else NULL,
            self.space, self.back, &self.task,
        )

    cdef raise_cycle(self):
        cdef IntList cycle = self.space.path, step = cycle
        cdef Py_ssize_t place
        steps, step.size = [], 2
        for place in range(1, cycle.size):
            step.items = cycle.items + place - 1
            if self.arrays is None:
                arc = self.space.steps[cycle.items[place]]
                steps.append(as_python(arc.cost, arc.is_float))
            else:
                steps.append(self.arrays.cost_in_python(self.arrays.cost_of(&step)))
        self.refuse_cycle(self.labelled(cycle.items, cycle.size), steps)
        give_up("rounding may have made a cycle look negative, which only fractions can tell")

    cdef bint is_out_of_expansions(self) noexcept:
        return self.outcome == PAUSED and self.task.expanded >= self.task.max_expansions


@cython.final
cdef class Run(Search):
    """The search for a path. It does what `engines.engine.Run` describes."""

    cdef object result
    cdef list last_frontier
    cdef bint stepped

    def __init__(self, query, str loop, bint stepped, refuse_cycle):
        self.task.keeps_history = self.stepped = stepped
        self.set_up(query, loop, True)
        self.refuse_cycle = refuse_cycle
        if stepped:
            self.advance(0)

    @property
    def expanded(self):
        return self.task.expanded

    def ending(self):
        return self.result

    def history(self, Py_ssize_t first):
        cdef IntList* history = &self.task.history
        self.require_paused()
        first = min(max(first, 0), history.size)
        return self.labelled(history.items + first, history.size - first)

    cdef require_paused(self):
        if self.is_without_gil:
            raise RuntimeError("a search cannot be read while another thread is running it")

    cpdef advance(self, int64_t count):
        self.resume(count)
        if self.space is not None and (self.outcome != PAUSED or self.is_out_of_expansions()):
            self.is_running = True  # the heuristic may yet be called
            try:
                self.last_frontier = self.frontier() if self.stepped else []
                self.result = self.found() if self.outcome == FOUND else self.not_found()
            finally:
                self.is_running = False
                self.release()

    cdef tuple found(self):
        cdef Workspace space = self.space
        cdef IntList* path = &space.path
        cdef Py_ssize_t place, forward_part
        if self.back is None:
            space.trace(self.task.upcoming)
            forward_part = path.size
        else:
            forward_part = join_paths(space, self.back, self.task.meeting)
        if self.arrays is not None:
            return self.arrays.found(path, self.arrays.cost_of(path), self.task.expanded)
        cdef double cost = 0
        cdef bint is_float = False
        cdef Step step
        nodes = self.labelled(path.items, forward_part)
        for place in range(1, path.size):
            if place < forward_part:
                step = space.steps[path.items[place]]
            else:
                step = self.back.steps[path.items[place - 1]]
                nodes.append(self.back_reader.spellings()[path.items[place]])
            cost, is_float = cost + step.cost, is_float or step.is_float
            require_exact(cost, is_float)
        return nodes, as_python(cost, is_float), self.task.expanded, False, None, None

    cdef tuple not_found(self):
        cdef Workspace space = self.space
        cdef Task* task = &self.task
        cdef Py_ssize_t place
        cdef bint cut_off = task.cut_off or self.outcome == PAUSED
        for place in range(task.pruned.size):
            cut_off |= not is_reached(space, task.pruned.items[place])
        if task.guided and space.reached.size:  # IDA* lists no nodes, and kept its own
            space.trace(self.closest_node())
            self.closest = self.labelled(space.path.items, space.path.size)
        return None, INFINITY, task.expanded, cut_off, None, self.closest

    cdef int32_t closest_node(self) except -1:
        if self.arrays is None:
            return closest(&self.reader.arcs, self.space, &self.task)
        if self.arrays.is_flat:
            return closest(&self.arrays.grid, self.space, &self.task)
        if self.arrays.axes:
            return closest(&self.arrays.lattice, self.space, &self.task)
        return closest(&self.arrays.sparse, self.space, &self.task)

    def frontier(self):
        if self.space is None:
            return list(self.last_frontier or ())
        self.require_paused()
        cdef Task* task = &self.task
        upcoming = [task.upcoming] if self.outcome == PAUSED else []
        if self.loop in (DEPTH_FIRST, IDDFS, IDA_STAR):
            numbers = listed(&self.space.path, 0) + ([task.upcoming] * (self.outcome != EXHAUSTED))
        elif self.loop == BELLMAN_FORD:
            numbers = listed(&task.pending, task.taken[0])
        elif self.loop in (BREADTH_FIRST, BIDIRECTIONAL_BREADTH_FIRST):
            numbers = upcoming + listed(&self.space.reached, task.taken[0])
            if self.back is not None:
                numbers += listed(&self.back.reached, task.taken[1])
        else:
            numbers = upcoming + on_heap(self.space)
            if self.back is not None:
                numbers += on_heap(self.back)
        return [self.label(number) for number in dict.fromkeys(numbers)]


cdef list listed(const IntList* numbers, Py_ssize_t first):
    cdef Py_ssize_t place
    return [numbers.items[place] for place in range(first, numbers.size)]


cdef list on_heap(Workspace space):
    """Return the open nodes in the order in which they would be taken."""
    cdef Py_ssize_t place
    entries = sorted(
        [(space.heap.entries[place].key, space.heap.entries[place].tie)
         for place in range(1, space.heap.size + 1)]
    )
    nodes = [tie & 0xFFFFFFFF for _, tie in entries]
    return [node for node in nodes if space.records[<int32_t>node].stamp == space.opened]


@cython.final
cdef class Exploration(Search):
    """The search for the cost of every node; if there are goals, until all of them have theirs."""

    cdef HeadStarts head_starts

    def __init__(self, query, str loop, bint stepped, refuse_cycle):
        self.set_up(query, loop, True)
        if query.start_costs:
            self.head_starts = HeadStarts(query.starts, query.start_costs, self.task.starts.size)
            self.task.start_costs = self.head_starts.costs
            self.task.start_is_float = self.head_starts.is_float
        self.task.goals_to_go = self.goal_numbers.size
        self.task.keeps_history = self.loop == BEST_FIRST
        self.refuse_cycle = refuse_cycle

    def finish(self):
        """Run to the end. Return false if `max_expansions` came first."""
        self.resume(INT64_MAX)
        return self.outcome != PAUSED

    def in_dicts(self):
        cdef Workspace space = <Workspace?>self.space
        cdef IntList* nodes = &self.task.history if self.task.keeps_history else &space.reached
        cdef bint are_depths = self.loop == BREADTH_FIRST
        if self.arrays is not None or self.outcome != EXHAUSTED:
            return self.costs_in_dicts(nodes.items, nodes.size, are_depths)
        costs = findings(self.table, nodes, False, are_depths)
        return costs, findings(self.table, nodes, True, are_depths)


@cython.final
cdef class Visit(Search):
    """The nodes that a search expands, one at a time, as a generator would give them.

    Python objects are read only when the next node is asked for. In arrays nobody can tell,
    so there the search runs ahead in ever larger strides.
    """

    cdef object graph, editable, revision
    cdef Py_ssize_t given  # of the nodes in `task.history`
    cdef int64_t stride

    def __init__(self, query, str loop, bint stepped, refuse_cycle):
        self.set_up(query, loop, False)
        self.task.keeps_history = self.arrays is not None
        self.graph, self.revision = query.graph, query.graph.revision()
        self.editable, self.stride = self.graph.counting_edits(), 16

    def __iter__(self):
        return self

    def __next__(self):
        cdef IntList* history = &self.task.history
        if self.is_running:
            raise ValueError("the iterator is already running")
        if self.editable is not None and self.task.has_begun:
            if self.editable.revision != self.revision:
                self.close()
                self.graph.require_unchanged(self.revision)
        if self.given < history.size:
            self.given += 1
            return self.arrays.label(history.items[self.given - 1])
        if self.space is not None and self.outcome == PAUSED:
            self.go_on()
            if self.arrays is None and self.outcome == PAUSED:
                return self.label(self.task.upcoming)
            if history.size:
                self.given = 1
                return self.arrays.label(history.items[0])
        self.close()
        raise StopIteration

    cdef go_on(self):
        self.given = self.task.history.size = 0
        self.stride = min(2 * self.stride, 4096)
        try:
            self.resume(self.task.has_begun if self.arrays is None else self.stride)
        except StopIteration as error:  # the user's, which would pass for our end
            raise RuntimeError("generator raised StopIteration") from error
        except Exception as error:
            self.graph.add_hint(error)
            raise

    cpdef close(self):
        """End the iteration, as a generator's `close` does."""
        if self.is_running:
            raise ValueError("the iterator is already running")
        self.given = self.task.history.size = 0
        self.editable = None
        self.release()
