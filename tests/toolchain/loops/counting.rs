//! Scalar functions that count their calls, and GCC's variants of the user's own.

use std::collections::BTreeMap;
use std::path::Path;

use inkwell::module::Module;
use kernel_names::library::Library;
use kernel_names::llvm::Mappings;
use kernel_names_tests::jit::Compiled;
use kernel_names_tests::tools::{Scratch, fixture, vector_symbols};

use crate::functions::{INSTRUCTIONS, MATH, OWN, catalog, own_variants};
use crate::routes::Source;

pub(crate) struct Counters {
    scratch: Scratch,
    library: libloading::Library,
    names: Vec<String>,
}

/// Each counted function's name, result and parameters, in C.
fn signatures() -> Vec<(String, String, Vec<String>)> {
    let mut all = Vec::new();
    for (suffix, float) in [("", "double"), ("f", "float")] {
        let math = MATH.iter().map(|math| (math.name, math.arity));
        let math = math.filter(|(name, _)| !INSTRUCTIONS.contains(name));
        let (value, pointer) = (float.to_owned(), format!("{float} *"));
        for (name, arity) in math {
            all.push((
                format!("{name}{suffix}"),
                value.clone(),
                vec![value.clone(); arity],
            ));
        }
        all.push((
            format!("modf{suffix}"),
            value.clone(),
            vec![value.clone(), pointer.clone()],
        ));
        all.push((
            format!("sincos{suffix}"),
            "void".into(),
            vec![value, pointer.clone(), pointer],
        ));
    }
    let owned = |params: &[&str]| params.iter().map(|&param| param.into()).collect();
    all.extend(OWN.map(|(name, result, params)| (name.into(), result.into(), owned(params))));
    all
}

impl Counters {
    pub(crate) fn new() -> Self {
        let signatures = signatures();
        let mut source = format!(
            "#define _GNU_SOURCE\n#include <math.h>\n#include {:?}
            static _Thread_local long counts[{}];
            long take_count(long index) {{ long count = counts[index]; counts[index] = 0; return count; }}\n",
            fixture("simd.c"),
            signatures.len(),
        );
        for (index, (name, result, params)) in signatures.iter().enumerate() {
            let args: Vec<_> = (0..params.len()).map(|at| format!("a{at}")).collect();
            let params: Vec<_> = params
                .iter()
                .zip(&args)
                .map(|(param, arg)| format!("{param} {arg}"))
                .collect();
            let (params, args) = (params.join(", "), args.join(", "));
            source += &format!(
                "{result} counted_{name}({params}) {{ counts[{index}] += 1; return {name}({args}); }}\n"
            );
        }
        let scratch = Scratch::default();
        let path = scratch.shared_library(
            "counted",
            &source,
            "-fopenmp-simd -ffp-contract=off -fno-semantic-interposition -lm",
        );
        Self {
            // SAFETY: the library has no initializers.
            library: unsafe { libloading::Library::new(path).unwrap() },
            names: signatures.into_iter().map(|(name, ..)| name).collect(),
            scratch,
        }
    }

    fn address(&self, name: &str) -> *const () {
        // SAFETY: it is read only as an address.
        *unsafe { self.library.get(format!("counted_{name}").as_bytes()) }.unwrap()
    }

    /// `library` or else the built-in math, and the user's own functions, whose scalar calls are
    /// counted. The text route reads the library's symbols from its `file`.
    pub(crate) fn source(&self, library: Option<&Library>, file: Option<&Path>) -> Source {
        let (mut mappings, path) = (Mappings::new(), self.scratch.path("counted.so"));
        if library.is_none() {
            mappings = Mappings::builtin();
        }
        let symbols = vector_symbols(&path, &["--dynamic", "--defined-only"]);
        // SAFETY: the library has no initializers, and GCC made each function with its type.
        unsafe {
            mappings.add(&Library::open(&path).unwrap()).unwrap();
            own_variants(&symbols).for_each(|function| mappings.add_function(function).unwrap());
            OWN.iter()
                .for_each(|(name, ..)| mappings.add_address(name, self.address(name)).unwrap());
        }
        library.inspect(|&library| mappings.add(library).unwrap());
        let catalog = match library {
            Some(_) => file.map(|file| catalog(Some(file), &symbols)),
            None => Some(catalog(None, &symbols)),
        };
        Source { mappings, catalog }
    }

    /// Counts the calls of libm too, which the backend may make with no declaration.
    pub(crate) fn attach<'ctx>(&self, module: &Module<'ctx>, compiled: &Compiled<'ctx>) {
        let any_type = module.get_context().void_type().fn_type(&[], false);
        for name in self
            .names
            .iter()
            .filter(|name| OWN.iter().all(|own| own.0 != *name))
        {
            let function = module
                .get_function(name)
                .unwrap_or_else(|| module.add_function(name, any_type, None));
            compiled
                .engine()
                .add_global_mapping(&function, self.address(name) as usize);
        }
    }

    /// This thread's scalar calls since it last asked, under the names that an audit uses.
    pub(crate) fn take(&self) -> BTreeMap<String, i64> {
        // SAFETY: the function has this type.
        let take = unsafe {
            self.library
                .get::<extern "C" fn(usize) -> i64>(b"take_count")
        }
        .unwrap();
        let mut counts = BTreeMap::new();
        for (index, name) in self.names.iter().enumerate() {
            counts.insert(name.clone(), take(index));
        }
        counts
    }

    /// How many lanes that were not positive have reached `masked` and `unmasked` since then.
    pub(crate) fn take_negatives(&self) -> i64 {
        // SAFETY: the function has this type.
        unsafe {
            self.library
                .get::<extern "C" fn() -> i64>(b"take_negatives")
        }
        .unwrap()()
    }
}
