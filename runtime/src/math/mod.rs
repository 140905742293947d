//! Math functions that vectorize in any loop.
