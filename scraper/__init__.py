"""A link, saved pages or an export becomes posts."""
