//! `MemoryLayout` is hipTensor's enum.

use kernel_names::MemoryLayout;
use kernel_names_tests::enums::Spec;

#[test]
fn names_and_values_are_those_of_the_header() {
    let header = Spec::from_c_enum("hiptensorMemoryLayout_t");
    assert_eq!(MemoryLayout::NAMES, header.variants.concat());
    let values = MemoryLayout::VARIANTS.iter().map(|&layout| layout as i32);
    assert_eq!(values.collect::<Vec<_>>(), header.values);
    assert_eq!(MemoryLayout::default(), MemoryLayout::Default);
}

#[test]
fn every_unknown_number_is_named_other() {
    for raw in [i32::MIN, -1, 4, 99, i32::MAX] {
        assert_eq!(MemoryLayout::from_raw(raw), None);
        let name = MemoryLayout::from_raw_or_fallback(raw).layout_name();
        assert_eq!(name, "HIPTENSOR_MEMORY_LAYOUT_OTHER");
    }
}
