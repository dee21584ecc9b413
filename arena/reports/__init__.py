"""What a tournament or a reproduction found, as pages to show."""
