"""Large graphs in compressed rows."""
