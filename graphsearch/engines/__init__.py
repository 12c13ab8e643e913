"""The engines that can answer a query, and the table that picks one."""
