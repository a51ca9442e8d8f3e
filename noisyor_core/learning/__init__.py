"""The learners, their oracles and the verdict (Sections 3.2 and 4.3)."""
