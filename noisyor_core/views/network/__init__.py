"""A network as the editor draws it."""
