"""Read models, and the folds of events that make them. They import no rule and word nothing."""
