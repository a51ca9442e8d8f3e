"""What the pages share: the scenario, controls, pictures and words."""
