//! Refuses a data layout that puts the module's values elsewhere than the machine's does.
//!
//! The optimizer would follow the module's layout, and the code generator the machine's.

use std::format;

use inkwell::module::Module;
use inkwell::targets::{TargetData, TargetMachine};
use inkwell::types::{AnyType, AnyTypeEnum};

use crate::llvm::inkwell::ir::ffi;
use crate::llvm::{Error, ErrorKind};

pub(super) fn check(module: &Module<'_>, machine: &TargetMachine) -> Result<(), Error> {
    let (layout, theirs) = (ffi::data_layout(module), machine.get_target_data());
    let wanted = theirs.get_data_layout();
    let wanted = wanted.as_str().to_string_lossy();
    if layout.is_empty() || layout == wanted {
        return Ok(());
    }
    let (own, context) = (TargetData::create(&layout), module.get_context());
    let shape = |data: &TargetData, of: &dyn AnyType<'_>| {
        let order = data.get_byte_ordering();
        (data.get_abi_size(of), data.get_abi_alignment(of), order)
    };
    let types: [AnyTypeEnum<'_>; 9] = [
        context.i16_type().into(),
        context.i32_type().into(),
        context.i64_type().into(),
        context.i128_type().into(),
        context.f32_type().into(),
        context.f64_type().into(),
        context.x86_f80_type().into(),
        context.f128_type().into(),
        context.ptr_type(Default::default()).into(),
    ];
    let text = module.to_string();
    let lines = text.lines().filter(|line| !line.starts_with("target "));
    let words = lines.flat_map(|line| line.split([' ', ',', '(', ')', '[', ']', '<', '>', '}']));
    for of in types
        .iter()
        .filter(|&of| shape(&own, of) != shape(&theirs, of))
    {
        let name = of.print_to_string().to_string();
        // An integer wider than any that the layout names is aligned as the widest one.
        let is_wider =
            |word: &str| word.strip_prefix('i').and_then(|it| it.parse().ok()) > Some(64);
        if (words.clone()).any(|word| word == name || (name == "i128" && is_wider(word))) {
            let message = format!(
                "the module's data layout places `{name}` otherwise than this LLVM does, so values \
                 would be misread: give the module no layout, or the target machine's, which is \
                 {wanted:?}"
            );
            return Err(Error::new(ErrorKind::Target, message));
        }
    }
    Ok(())
}
