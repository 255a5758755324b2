"""The bundled bots. They are programs like anyone else's, found by path and never imported."""
