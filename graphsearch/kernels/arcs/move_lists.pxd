from graphsearch.kernels.arcs.sources cimport LatticeArcs


cdef tuple bind_lattice(LatticeArcs* arcs, object lattice)
