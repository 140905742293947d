//! Decides what a call needs.
