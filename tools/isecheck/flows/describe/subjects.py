"""What the jobs of a run are about, found among their fields so that no stage can forget to say."""

import dataclasses
from collections.abc import Iterator, Mapping
from pathlib import Path

from isecheck.records.algorithm import Algorithm, Target
from isecheck.records.ise import Ise, Unit
from isecheck.records.known_answer import AnswerFile
from isecheck.records.vector import Vector

__all__ = ["Subject", "subjects_of"]

Subject = Ise | Target | Algorithm | Path


def subjects_of(value: object) -> Iterator[Subject]:
    if isinstance(value, Target):
        yield from (value, value.algorithm, *subjects_of(value.ise))
    elif isinstance(value, Ise | Algorithm | Path):
        yield value
    # These were made from files that are found elsewhere in the job.
    elif isinstance(value, Unit | AnswerFile | Vector):
        return
    elif dataclasses.is_dataclass(value):
        yield from subjects_of([getattr(value, field.name) for field in dataclasses.fields(value)])
    elif isinstance(value, Mapping | list | tuple):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from subjects_of(item)
