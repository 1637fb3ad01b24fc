"""What each document says and shows."""
