"""Readers of the files that users write: manifests, vectors and known answers."""
