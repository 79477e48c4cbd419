from .batches.boards import Boards as Boards
from .batches.boards import Outcomes as Outcomes
from .batches.evaluation import Prediction as Prediction
from .engine import Engine as Engine
from .engine import Evaluation as Evaluation
from .result import WON as WON
from .result import Proof as Proof
from .result import Result as Result
