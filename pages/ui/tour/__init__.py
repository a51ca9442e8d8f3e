"""The guided tour: its stops, and the bar that leads through them."""
