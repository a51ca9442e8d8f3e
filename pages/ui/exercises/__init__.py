"""The Exercises page: questions made from the scenario, and the game against an oracle."""
