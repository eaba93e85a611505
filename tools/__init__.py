"""Tools for developers: set-up, checks, packaging, benchmarks and training. The packages import none."""
