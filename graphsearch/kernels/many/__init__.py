"""Kernels that give many answers at once: the costs from one start, or from many."""
