"""What counts as a cost: numbers, limits, names, and the checks of a graph's costs."""
