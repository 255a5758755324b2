"""What every other package needs: errors, files, plain text, signals and child processes."""
