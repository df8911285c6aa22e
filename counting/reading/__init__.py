"""From a post's words to what it asks for.

`spans` cuts a post by its formatting, `commands` and `bold_names` find what is written like a vote, `targets` works
out whom each means, and `reader` puts these together. `names` matches a name from its spelling alone.
"""
