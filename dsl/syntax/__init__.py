"""Lines of text to trees. A tree that leaves here is well formed, of bounded depth, and knows its place in the file."""
