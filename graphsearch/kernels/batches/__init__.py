"""The parts of a search in batches. Each has a twin in algorithms/batch_parts.py."""
