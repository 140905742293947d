//! `loader`, for a target such as WebAssembly that has no shared objects.

use std::path::Path;

#[derive(Clone, Copy, Debug)]
pub(crate) enum SharedObject {}

impl SharedObject {
    pub(super) unsafe fn load(_: &Path) -> Result<Self, &'static str> {
        Err("this target has no shared libraries")
    }

    pub(crate) fn reachable(self, _: &str) -> Option<usize> {
        match self {}
    }

    pub(crate) fn own(self, _: &str) -> Option<usize> {
        match self {}
    }
}

pub(crate) fn in_process(_: &str) -> Option<usize> {
    None
}

pub(crate) use in_process as in_libm;
