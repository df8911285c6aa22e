"""The moderator's desk: a second face on the functions and the two files that the command line uses.

`server` listens, `guard` decides who is let in, `state` keeps the thread as last read, and `web` holds what the
pages share. Each other module is one page with its forms; its markup is in `pages`.
"""
