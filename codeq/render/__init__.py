"""Writes answers as text or JSON, within a budget."""
