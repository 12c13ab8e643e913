from .adjacency_list import AdjacencyList as AdjacencyList
from .array_graph import ArrayGraph as ArrayGraph
from .graph_views import FilteredGraph as FilteredGraph
from .graph_views import ReversedGraph as ReversedGraph
from .grid import Grid as Grid
from .implicit_graph import ImplicitGraph as ImplicitGraph
from .networkx_graph import NetworkXGraph as NetworkXGraph
