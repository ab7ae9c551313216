"""The native back end: generated WebAssembly on wasmtime, for bulk play and search."""
