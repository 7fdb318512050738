"""`tracker play`: the prompt for use at the table."""
