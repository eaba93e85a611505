"""What the solver's tools can measure. Each survey examines one deal at a time, and then sums up."""
