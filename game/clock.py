"""Game time, in Spring's frames."""

FRAMES_PER_SECOND = 30
FRAMES_PER_MINUTE = 60 * FRAMES_PER_SECOND
# Gives the case-based paper's 460 observations in a game of its mean length.
OBSERVATION_FRAMES = 127
# A frame long before the match, for things that have not happened yet.
NEVER = -1_000_000
