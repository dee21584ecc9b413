"""Case-based adaptation, after Bakkes, Spronck and van den Herik. See docs/method.md."""
