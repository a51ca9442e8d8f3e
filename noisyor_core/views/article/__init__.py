"""The article: its text from assets/article/text, its figures, and its pages as static files."""
