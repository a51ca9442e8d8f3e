"""Tables that are already in columns: arrays, sparse matrices and DataFrames."""

from collections.abc import Callable
from typing import Any

import numpy as np

from noisyor_core.errors import InputError
from noisyor_core.formats.table.cells import text_of
from noisyor_core.formats.table.sheet import Column, Sheet, check_width
from noisyor_core.limits import check_cells
from noisyor_core.model.sampling import Bits


def from_array(array: Any) -> Sheet:
    check_shape(array.shape)
    if hasattr(array, "tocsc"):
        cells = array.tocsc()
        ones, zeros = (cells == 1).toarray("C"), ~(cells != 0).toarray("C")
        return _sheet(ones, zeros, lambda j: cells[:, [j]].toarray().ravel())
    if np.ma.isMaskedArray(array):
        array = np.ma.filled(array.astype(float), np.nan)
    cells = np.asarray(array)
    return _sheet(cells == 1, cells == 0, lambda j: cells[:, j])


def from_frame(frame: Any) -> Sheet:
    check_shape(frame.shape)
    ones, zeros = (frame.eq(bit).to_numpy(bool, na_value=False) for bit in (1, 0))
    sheet = _sheet(ones.copy(), zeros, lambda j: frame.iloc[:, j])
    if list(frame.columns) != list(range(sheet.width)):
        labels = zip(frame.columns, frame.columns.to_flat_index().isna(), strict=True)
        sheet.names = [
            name if isinstance(name, str) else "" if is_missing else text_of(name)
            for name, is_missing in labels
        ]
    return sheet


def check_shape(shape: tuple[int, ...]) -> None:
    if len(shape) != 2 or shape[1] == 0:
        raise InputError(f"A table needs rows and columns, but this one has the shape {shape}.")
    check_width(shape[1])
    check_cells(shape[0] * shape[1])


def _sheet(ones: Bits, zeros: Bits, cells_of: Callable[[int], Any]) -> Sheet:
    others = np.flatnonzero(~(ones | zeros).all(axis=0)).tolist()
    return Sheet(ones, {j: Column.of(cells_of(j)) for j in others}, range(1, len(ones) + 1))
