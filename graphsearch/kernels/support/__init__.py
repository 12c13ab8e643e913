"""Memory, queues and workspaces."""
