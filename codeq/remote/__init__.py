"""Asks a `codeq mcp --http` server."""
