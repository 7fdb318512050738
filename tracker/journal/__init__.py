"""Stores entries, folds them into state and reads them back. No other package touches storage."""
