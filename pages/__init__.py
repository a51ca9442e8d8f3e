"""The app: its shell, and one short file a page."""
