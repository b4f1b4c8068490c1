"""What commands do other than run a single stage: combine stages, describe a run, write files."""
