"""Recognise starts and goals that need no locating."""

from graphsearch.core import adapter

cdef object ANY_NODE = adapter.ANY_NODE
cdef frozenset COLLECTIONS = frozenset([list, tuple, set, frozenset, range, type({}.keys())])


cdef inline bint is_plain(object known, object node) except -1:
    if type(node) is tuple:
        try:
            hash(node)
        except TypeError:
            return False
    elif type(node) is not int and type(node) is not str:
        return False
    return known is ANY_NODE or node in known


def plain_ends(known, one, several):
    """Return the node, or else the several, as a tuple if all are in `Adapter._plain_nodes`.

    In any doubt return None. Python then locates them, and has every rule and message.
    """
    if known is None:
        return None
    if several is None:
        return (one,) if is_plain(known, one) else None
    if type(several) not in COLLECTIONS:
        return None
    nodes = tuple(several)
    for node in nodes:
        if not is_plain(known, node):
            return None
    return nodes if len(nodes) < 2 else tuple(dict.fromkeys(nodes))
