//! Checks the built-in math against wider references and its assembly.
