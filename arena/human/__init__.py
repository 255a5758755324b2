"""A person at the table. The referee runs in a process of its own, and the screen gets only what a seat may know."""
