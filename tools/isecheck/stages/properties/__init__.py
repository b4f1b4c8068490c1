"""The further properties that a manifest asks for. Each is a check of `prove`."""

from isecheck.stages.properties.plan import with_properties

__all__ = ["with_properties"]
