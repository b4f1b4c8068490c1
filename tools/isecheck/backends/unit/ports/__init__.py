"""The ports of a user's top modules, and how the manifest connects them to an interface's signals."""
