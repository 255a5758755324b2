"""The kit for Proper Honey."""
