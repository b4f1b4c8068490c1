"""What every stage runs on: jobs, the toolchain, the cache and child processes."""
