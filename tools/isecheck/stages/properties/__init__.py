"""The further properties that a manifest asks for. Each is a check of `prove`."""

from isecheck.stages.properties.no_overwrite import NoOverwriteJob
from isecheck.stages.properties.round_trip import MaskJob, RoundTripJob

__all__ = ["MaskJob", "NoOverwriteJob", "RoundTripJob"]
