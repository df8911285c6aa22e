"""Posts become a count. Nothing here does I/O or reads a clock."""
