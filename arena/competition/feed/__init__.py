"""What is in play on a running ladder."""
