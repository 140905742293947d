//! Refuses an intrinsic of another CPU, at which LLVM's code generator would end the process.

use std::format;
use std::string::String;

use inkwell::module::Module;

use crate::llvm::inkwell::ir::sites::{self, FEATURES};
use crate::llvm::{Error, ErrorKind};
use crate::vfabi::Arch;

/// The architectures in intrinsics' names.
const ARCHITECTURES: [(&str, Option<Arch>); 7] = [
    ("x86", Some(Arch::X86)),
    ("aarch64", Some(Arch::Arm)),
    ("riscv", Some(Arch::RiscV)),
    ("arm", None),
    ("nvvm", None),
    ("amdgcn", None),
    ("wasm", None),
];

/// Call it on an optimized module, which has lost the calls that can never run.
pub(in crate::llvm::inkwell) fn check(module: &Module<'_>) -> Result<(), Error> {
    let own = sites::platform(module).map(|platform| platform.arch);
    for callee in module.get_functions() {
        let name = sites::name(callee);
        let mut words = name.strip_prefix("llvm.").unwrap_or_default().split('.');
        let (first, family) = (words.next(), words.next().unwrap_or_default());
        let Some(&(_, arch)) = ARCHITECTURES.iter().find(|row| Some(row.0) == first) else {
            continue;
        };
        for site in sites::calls_of(callee) {
            let features = sites::attribute(site.caller, FEATURES).unwrap_or_default();
            let needs = match lacking_feature(family, &features) {
                _ if arch != own => "another architecture".into(),
                Some(feature) if arch == Some(Arch::X86) => format!("+{feature}"),
                _ => continue,
            };
            let message = format!(
                "`{}` calls `{name}`, which needs {needs}: write the operation in plain IR, or use \
                 the intrinsic only where the target has it",
                sites::name(site.caller)
            );
            return Err(Error::new(ErrorKind::Target, message));
        }
    }
    Ok(())
}

/// The feature of a `family` of x86's vector intrinsics, if the list of `features` turns it off.
fn lacking_feature(family: &str, features: &str) -> Option<String> {
    let feature = match family {
        "avx512" => "avx512f",
        "xop" | "sse4a" => family,
        _ if family.starts_with("avx") => family,
        _ => return None,
    };
    let last = features
        .split(',')
        .rfind(|it| it.get(1..) == Some(feature))?;
    last.starts_with('-').then(|| feature.into())
}
