"""Which files a tree has, how to read them, and the settings that apply to it."""
