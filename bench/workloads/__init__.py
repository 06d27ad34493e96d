"""Generated workloads: a planted answer seen through noisy evidence."""

from .entities import Entities
from .parsing import Parsing
from .roles import Roles
from .tagging import Tagging
from .workload import Workload

WORKLOADS: list[type[Workload]] = [Entities, Parsing, Tagging, Roles]
