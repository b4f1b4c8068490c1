"""What a results document says of its inputs, so that it can be read and checked without them."""

from isecheck.stages.describe.files import pin
from isecheck.stages.describe.run import describe

__all__ = ["describe", "pin"]
