"""What every search shares: its question, working memory, estimates, events and answer."""
