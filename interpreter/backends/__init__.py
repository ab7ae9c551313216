"""The two back ends. Each compiles the same lowered program, and they agree on every outcome."""
