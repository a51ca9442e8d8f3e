"""Tables of draws: one row a draw, one column an output.

Every source becomes a `sheet` of cells: `arrays` directly, `text` and a `workbook` as `rows` under
a `header`. Other `layouts` are made wide. Then `columns` picks the outputs,
`counts` weighs the rows, and `meaning` says which cells are on, off or unknown.
"""

from noisyor_core.formats.table.choices import BLANK_CHOICES, LAYOUTS, ChoiceNeededError
from noisyor_core.formats.table.reading import column_names, read_table
from noisyor_core.formats.table.writing import dump_table, spreadsheet_text, write_table
from noisyor_core.model.table import Table

__all__ = [
    "BLANK_CHOICES",
    "LAYOUTS",
    "ChoiceNeededError",
    "Table",
    "column_names",
    "dump_table",
    "read_table",
    "spreadsheet_text",
    "write_table",
]
