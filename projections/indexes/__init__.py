"""Folds that are stored at each checkpoint, so that a look-up takes the same time at any size."""
