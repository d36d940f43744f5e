"""Runs a structured search: narrows, verifies, ranks and pages."""
