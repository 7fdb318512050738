"""The commands, a module for each family. `tracker.cli.catalogue` says which holds which."""
