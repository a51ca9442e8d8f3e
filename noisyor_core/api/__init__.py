"""The Python counterpart of each command: keywords in, checked, and handed to the engine."""
