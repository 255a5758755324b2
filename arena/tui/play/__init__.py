"""The screens of a person at the table."""
