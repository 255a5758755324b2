"""Shows a ladder as web pages, for the server and for `arena ladder publish`.

Start with `site.py`, which turns a page's path into its text with the templates in `templates/`.
"""
