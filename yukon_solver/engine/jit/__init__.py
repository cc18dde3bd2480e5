"""What all kernels stand on: compiling and caching, records, bits and shared codes."""
