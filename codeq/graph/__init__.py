"""What defines, uses and depends on what."""
