"""The command language, in a shell, at the prompt and in scripts, and all printing."""
