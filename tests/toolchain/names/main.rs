//! Names against LLVM, GCC and real libraries.

mod compilers;
mod demangler;
mod libraries;
mod vectorizer;
