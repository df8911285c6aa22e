"""Reading a thread from its forum: one fetcher owns the network, and one pager serves every engine."""
