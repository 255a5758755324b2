"""The process that rates a ladder for those who look on."""
