"""Many games stepped at once on the native engine, for learning."""

from interpreter.batch.batch import Batch

__all__ = ["Batch"]
