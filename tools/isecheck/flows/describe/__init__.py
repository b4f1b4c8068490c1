"""What a results document says of its inputs, so that it can be read and checked without them."""

from isecheck.flows.describe.files import pin
from isecheck.flows.describe.run import describe

__all__ = ["describe", "pin"]
