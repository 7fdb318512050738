"""The one write path: load, decide, append. Undo and fix append too; audit only decides."""
