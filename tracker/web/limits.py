"""What one link may ask of the server. docs/players.md lists these for users."""

CHALLENGE = 500
"""Characters."""

CHALLENGES = 5
CHALLENGES_WITHIN = 600
"""Seconds."""

QUERY = 200
"""Characters."""

BODY = 8192
"""Bytes: enough for the longest challenge, however it is escaped."""

STREAMS = 16
CONNECTIONS = 200

PATIENCE = 10
"""The seconds that a phone has to send a request, or to take what it is sent."""

HEARTBEAT = 10
"""The seconds between signs of life on a stream."""
