"""What was learned from a table, in the words of the table's owner."""
