"""Questions made from a scenario, and their marking."""
