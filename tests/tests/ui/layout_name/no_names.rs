use kernel_names::MemoryLayout;
use kernel_names::layout_name::Named;

fn store(_: impl Named) {}

fn main() {
    store(Some(MemoryLayout::RowMajor));
}
