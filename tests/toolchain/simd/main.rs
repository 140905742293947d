//! `#[declare_simd]` and a library's functions, against GCC, SLEEF, valgrind and qemu.

mod against_gcc;
mod c;
mod cases;
mod programs;
mod rust;
mod sleef;
mod target;
