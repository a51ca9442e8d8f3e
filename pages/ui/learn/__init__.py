"""The Learn page: a run of the learner as frames for the player."""
