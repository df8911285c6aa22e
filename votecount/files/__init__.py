"""game.toml and secrets.toml: reading, checking and writing them."""
