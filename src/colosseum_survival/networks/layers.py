"""The widths of the networks' layers, and the fixed-point numbers that they work in."""

WIDTH = 32  # of the policy's rows, and of the value's pooled rows
TRUNK, UNITS = 2 * WIDTH, 32  # the widths of the value network's first and second layers
ACTIVITY_BITS = 9  # the binary places of a unit's value
POOL_BITS = 6  # of a pooled unit
WEIGHT_BITS = 10  # and of a weight between layers
MOST_INPUT = 2047  # to a square
