"""Tables of draws: one row a draw, one column an output."""

from noisyor_core.formats.table.reading import ChoiceNeededError, Table, read_table
from noisyor_core.formats.table.writing import dump_table, spreadsheet_text, write_table

__all__ = [
    "ChoiceNeededError",
    "Table",
    "dump_table",
    "read_table",
    "spreadsheet_text",
    "write_table",
]
