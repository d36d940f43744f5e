"""A model that explores a workspace with tools, and writes an answer with checked citations."""
