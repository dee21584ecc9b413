"""Reading Spring maps and analysing their terrain."""
