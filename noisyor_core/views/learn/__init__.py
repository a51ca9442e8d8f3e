"""A run of the learner, as a film to step through."""
