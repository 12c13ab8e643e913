"""Which cells of a lattice are surely apart, so that a search between them need not run."""

cimport cython
from libc.stdint cimport int32_t

from graphsearch.kernels.structure.components cimport label_components
from graphsearch.kernels.structure.grid_components cimport label_grid
from graphsearch.kernels.support.memory cimport IntList, address, release_list


@cython.final
cdef class Regions:
    """A byte for each cell: a number for each of the 255 largest regions, and 0 for the rest."""

    cdef int label(self, KernelGraph graph) except -1:
        import numpy

        components = numpy.zeros(graph.size, "int32")
        cdef int32_t* component = <int32_t*>address(components, "int32", graph.size)
        cdef IntList cells = IntList(NULL, 0, 0)
        cdef int64_t work = 0
        cdef int32_t count
        try:
            if graph.is_flat:
                with nogil:
                    count = label_grid(graph, component, &work)
            else:
                graph.list_nodes(&cells)
                with nogil:
                    count = label_components(&graph.lattice, &cells, graph.size, component, &work)
        finally:
            release_list(&cells)
        if count > 255:
            sizes = numpy.bincount(components[::graph.size // 65536 | 1], minlength=count + 1)
            ranks = numpy.zeros(count + 1, "uint8")
            ranks[1 + sizes[1:].argpartition(-255)[-255:]] = range(1, 256)
            labels = ranks[components]
        else:
            labels = components.astype("uint8")
        if self.labels == NULL:  # another thread may have been quicker
            self.labels, self.array = <const uint8_t*>address(labels, "uint8", graph.size), labels
        return 0


cdef Regions regions_of(object lattice):
    """Return the regions as far as they are known. An edit of the walls sets them to None."""
    cdef Regions regions = lattice.tables.get("regions")
    if regions is None:
        regions = Regions()
        is_fresh = "regions" not in lattice.tables and lattice.hidden is None and not lattice.closed
        # With no walls, squares and cubes are all one region.
        is_regular = lattice.move_costs is None and type(lattice.geometry.moves) is not tuple
        regions.is_eager = is_fresh and not (is_regular and lattice.open.all())
        lattice.tables["regions"] = regions
    return regions
