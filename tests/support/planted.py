"""Copies of a built-in ISE with one piece of text changed."""

import dataclasses


def _edited(files, folder, right, wrong):
    (original,) = (file for file in files if right in file.read_text())
    assert original.read_text().count(right) == 1
    (copy := folder / original.name).write_text(original.read_text().replace(right, wrong))
    return tuple(copy if file == original else file for file in files)


def with_fault(ise, folder, right, wrong):
    rtl = dataclasses.replace(ise.rtl, sources=_edited(ise.rtl.sources, folder, right, wrong))
    return dataclasses.replace(ise, rtl=rtl)


def with_sail_fault(ise, folder, right, wrong):
    sail = dataclasses.replace(ise.sail, sources=_edited(ise.sail.sources, folder, right, wrong))
    return dataclasses.replace(ise, sail=sail)
