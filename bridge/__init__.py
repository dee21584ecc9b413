"""Messages, ZeroMQ transport, and the game's end of the protocol."""
