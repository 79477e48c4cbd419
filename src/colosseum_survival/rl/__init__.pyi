from .encoding import Encoding as Encoding
from .encoding import Observation as Observation
from .environment import ColosseumEnv as ColosseumEnv
from .environment import env as env
from .policy import PolicyAgent as PolicyAgent
from .policy import policy_entrant as policy_entrant
from .vector import ColosseumVectorEnv as ColosseumVectorEnv
from .vector import vector_env as vector_env
