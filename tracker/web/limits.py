"""What one link may ask of the server. docs/players.md lists these for users."""

CHALLENGE = 500  # characters
QUERY = 200  # characters
BODY = 8192  # bytes: enough for the longest challenge, however it is escaped

CHALLENGES = 5
CHALLENGES_WITHIN = 600  # seconds
MOVES = 60
MOVES_WITHIN = 30  # seconds

STREAMS = 16
CONNECTIONS = 200

PATIENCE = 10  # the seconds that a phone has to send a request, or to take what it is sent
HEARTBEAT = 10  # the seconds between signs of life on a stream
