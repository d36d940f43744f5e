"""Turns a question in words into a search, and runs it."""
