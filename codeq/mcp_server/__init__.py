"""Serves the answering operations over MCP."""
