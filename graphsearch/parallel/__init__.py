"""Run many tasks on threads, an executor or a Dask cluster, and report their progress."""
