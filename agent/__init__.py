"""The asyncio agent and its policies."""
