"""The two engines, and the plan that picks one of them and a method."""
