"""Read models laid out as pages."""
