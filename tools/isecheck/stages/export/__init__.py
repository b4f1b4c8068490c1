"""Writers of other projects' formats. Each module has export(ise, folder)."""
