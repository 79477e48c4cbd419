"""The colours of every picture. They are Okabe and Ito's, which colour-blind readers can tell apart."""

BLUE = "#0072b2"
VERMILION = "#d55e00"
GREEN = "#009e73"
PURPLE = "#cc79a7"
AMBER = "#e69f00"
SKY = "#56b4e9"

INK = "#26221d"
MUTED = "#6f675c"
GRID = "#ddd6c8"
PAPER = "#faf6ee"

PLAYERS = {"a": BLUE, "b": VERMILION}
SERIES = (BLUE, VERMILION, GREEN, PURPLE, AMBER, SKY, INK)
