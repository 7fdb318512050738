"""The campaign as linked Markdown, for Obsidian or a Git host."""
