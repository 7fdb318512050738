"""Secrecy: redacts what is read for its audience, and refuses entries that would leak a secret."""
