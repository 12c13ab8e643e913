"""The vocabulary that every layer shares. It imports nothing else of ours."""
