"""What the whole server shares: turns, memory and start-up."""
