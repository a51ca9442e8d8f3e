"""Tables of draws: one row a draw, one column an output.

Every source becomes rows of cells (`text`, `workbook`). The first rows show the `layout`, all of
them go into a `grid` of codes, and `meaning` and `counts` turn the codes into draws.
"""

from noisyor_core.formats.table.meaning import BLANK_CHOICES, ChoiceNeededError
from noisyor_core.formats.table.reading import read_table
from noisyor_core.formats.table.writing import dump_table, spreadsheet_text, write_table
from noisyor_core.model.table import Table

__all__ = [
    "BLANK_CHOICES",
    "ChoiceNeededError",
    "Table",
    "dump_table",
    "read_table",
    "spreadsheet_text",
    "write_table",
]
