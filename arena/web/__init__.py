"""A ladder as web pages, for the server and for `arena ladder publish`."""
