"""Results become the records that templates and JSON are made from."""
