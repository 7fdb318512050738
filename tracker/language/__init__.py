"""From typed words to the values of a command."""
