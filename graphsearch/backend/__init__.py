"""graphsearch as a networkx backend. networkx imports `info` as it starts, so this stays empty."""
