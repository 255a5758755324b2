"""What a bot may touch and use: bubblewrap for isolation, and a gauge for memory and processes."""
