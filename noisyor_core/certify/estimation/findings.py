"""Moved to certify.findings."""

from noisyor_core.certify.findings import Findings as Findings
