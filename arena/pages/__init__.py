"""What every HTML page shares: the template environment, the frame and the stylesheet."""
