//! Real C headers, and what bindgen makes of them.

use bindgen::{Builder, EnumVariation, Formatter};

/// The headers of one library.
pub struct Header {
    /// A word for it.
    pub name: &'static str,
    /// The `#include` lines.
    pub source: &'static str,
    /// What a C compiler needs to find them.
    pub arguments: &'static [&'static str],
}

/// LLVM's C API.
pub const LLVM_C: Header = Header {
    name: "llvm",
    source: "#include <llvm-c/Analysis.h>\n#include <llvm-c/Comdat.h>\n#include <llvm-c/Core.h>\n\
        #include <llvm-c/DebugInfo.h>\n#include <llvm-c/Object.h>\n#include <llvm-c/Orc.h>\n\
        #include <llvm-c/Remarks.h>\n#include <llvm-c/lto.h>\n",
    arguments: &["-I/usr/include/llvm-c-22", "-I/usr/include/llvm-22"],
};

/// oneDNN, whose formats have hundreds of aliases.
pub const ONEDNN: Header = Header {
    name: "dnnl",
    source: "#include <dnnl.h>\n",
    arguments: &[],
};

/// Vulkan, which has flags and sentinels.
pub const VULKAN: Header = Header {
    name: "vulkan",
    source: "#include <vulkan/vulkan_core.h>\n",
    arguments: &[],
};

/// What bindgen is to write for an enum.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// Newtypes, which are bitfields if their name has `Flag` in it.
    Newtypes,
    /// Rust enums.
    RustEnums,
    /// bindgen's default: an integer alias and constants.
    Constants,
    /// The same in a module for each enum.
    Modules,
    /// Newtypes with their constants beside them.
    GlobalNewtypes,
}

impl Style {
    /// Every style.
    pub const ALL: [Self; 5] = [
        Self::Newtypes,
        Self::RustEnums,
        Self::Constants,
        Self::Modules,
        Self::GlobalNewtypes,
    ];
}

impl Header {
    /// bindgen's output, with a space between tokens.
    pub fn bindings(&self, style: Style, layout_tests: bool) -> String {
        let builder = self.builder(style).layout_tests(layout_tests);
        builder.generate().unwrap().to_string()
    }

    /// bindgen, set up for this header and style.
    pub fn builder(&self, style: Style) -> Builder {
        let builder = bindgen::builder()
            .header_contents("header.h", self.source)
            .clang_args(self.arguments)
            .formatter(Formatter::None);
        let newtype = |is_global| EnumVariation::NewType {
            is_bitfield: false,
            is_global,
        };
        match style {
            Style::Newtypes => builder
                .bitfield_enum(".*Flag.*")
                .default_enum_style(newtype(false)),
            Style::RustEnums => builder.default_enum_style(EnumVariation::Rust {
                non_exhaustive: false,
            }),
            Style::Constants => builder,
            Style::Modules => builder.default_enum_style(EnumVariation::ModuleConsts),
            Style::GlobalNewtypes => builder.default_enum_style(newtype(true)),
        }
    }
}

/// The bindings in a module that has the attribute, as a `build.rs` could write them.
pub fn named_module(bindings: &str) -> String {
    format!("#[kernel_names::layout_names] pub mod sys {{ {bindings} }}")
}
