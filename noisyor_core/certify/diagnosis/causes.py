"""Moved to certify.diagnosis."""

from noisyor_core.certify.diagnosis import Diagnosis as Diagnosis
