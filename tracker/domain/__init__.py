"""The game: its state, events and rules. No I/O, no clock, no dice of its own."""
