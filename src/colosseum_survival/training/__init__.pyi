from .data.positions import Positions as Positions
from .data.positions import load_positions as load_positions
