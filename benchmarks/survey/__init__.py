"""The tables of the survey: the kinds of graph, the calls, and loops where no library has one."""
