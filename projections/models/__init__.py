"""Read models, and the folds of events that make them. Reports turn them into sentences."""
