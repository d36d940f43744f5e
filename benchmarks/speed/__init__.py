"""Times codeq beside its peers on Django and Linux. Run `python -m benchmarks.speed --help`."""
