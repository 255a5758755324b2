"""All that touches the world: processes, files, sockets and the terminal."""
