"""Bang!, played in a thread. It has no nights: `replay` follows the posts, and RESOLVER only deals."""

from votecount.resolvers.bang.resolver import Bang

RESOLVER = Bang()
