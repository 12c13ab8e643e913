"""Cheapest paths across grids."""
