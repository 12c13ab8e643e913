from .adjacency_list import AdjacencyList as AdjacencyList
from .array.graph import ArrayGraph as ArrayGraph
from .grid.graph import Grid as Grid
from .implicit_graph import ImplicitGraph as ImplicitGraph
from .networkx_graph import NetworkXGraph as NetworkXGraph
from .turns.graph import TurnGraph as TurnGraph
from .views import FilteredGraph as FilteredGraph
from .views import ReversedGraph as ReversedGraph
