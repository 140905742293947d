//! `require!`, its operands, its words and the stride methods of `MemoryLayout`.

mod messages;
