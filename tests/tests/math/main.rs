//! `math` and `Library::builtin`, on any platform. The toolchain checks measure their errors.

mod builtin;
mod checksum;
mod exact;
mod functions;
mod list;
