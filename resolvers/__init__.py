"""Orders become deaths, messages and the next day's terms. Nothing here does I/O or reads a clock."""
