import pytest

from noisyor_core import InputError, example, sample
from noisyor_core.formats.table import dump_table
from pages.ui.data.sources import Source


def test_leaving_out_a_stuck_column_mends_a_misfit():
    diseases = example("diseases")
    draws = sample(diseases, 8000, seed=1)
    draws[:, -1] = True
    source = Source("table.csv", dump_table(draws, diseases.outputs))
    assert "“Rash” never changes" in source.findings(None).diagnosis.evidence

    source.leave_out(["Rash"])
    findings = source.findings(None)
    assert (findings.verdict, findings.network.outputs) == ("certified", diseases.outputs[:-1])
    assert "As you chose, left out: Rash." in findings.notes

    with pytest.raises(InputError, match="at least one column"):
        source.leave_out(diseases.outputs)
    source.leave_out([])
    assert source.table().outputs == diseases.outputs
