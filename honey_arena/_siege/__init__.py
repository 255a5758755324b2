"""The kit for Munchkin Panic."""
