"""Each operation and its options, declared once for the command line, the agent and MCP."""
