"""What users store and what the server sends."""
