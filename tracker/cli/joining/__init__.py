"""Two copies of one campaign: catching up, and carrying entries from one to the other."""
