from .engine import Engine as Engine
from .engine import Evaluation as Evaluation
from .result import WON as WON
from .result import Proof as Proof
from .result import Result as Result
