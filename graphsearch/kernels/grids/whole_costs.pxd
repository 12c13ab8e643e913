# The costs of a flat grid's moves as whole numbers, so that equal paths tie exactly. Their ratio
# is so near the root of 2 that it ranks all paths of under 15 million diagonals rightly.

cdef enum:
    STRAIGHT = 15994428
    DIAGONAL = 22619537
