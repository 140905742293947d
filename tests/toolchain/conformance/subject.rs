//! One function under test: its loop, its inputs and their true results.

use std::collections::{BTreeMap, HashMap};
use std::ffi::{CString, c_char};
use std::sync::{LazyLock, Mutex};

use kernel_names_tests::kernel::kernel;
use kernel_names_tests::tools::{Scratch, fixture};
use libloading::os::unix::{Library, RTLD_GLOBAL, RTLD_NOW};

use crate::inputs::{Generator, LANES, Pair};

/// A function's parameters, in the order of `fixtures/conformance.c`.
#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Unary,
    Binary,
    Modf,
    Sincos,
}

/// The true result for one input.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct Truth {
    pub(crate) nearest: f64,
    pub(crate) ulp: f64,
    /// The true result's distance from `nearest`, in ulp.
    pub(crate) offset: f64,
}

pub(crate) struct Subject {
    /// The function's name in C.
    pub(crate) name: String,
    pub(crate) is_float: bool,
    shape: Shape,
    pub(crate) inputs: Vec<Pair>,
    /// For each input, the position of the first input that has the same bits.
    pub(crate) first_alike: Vec<usize>,
    /// For the first result of each input, and then for the second if there is one.
    pub(crate) truths: Vec<Truth>,
    /// What `fixtures/conformance.c` reads.
    pub(crate) file: Vec<u8>,
}

impl Subject {
    /// Each is made once, since every library is given the same inputs.
    pub(crate) fn get(name: &str) -> &'static Self {
        static ALL: Mutex<BTreeMap<String, &Subject>> = Mutex::new(BTreeMap::new());
        let new = || &*Box::leak(Box::new(Self::new(name)));
        ALL.lock().unwrap().entry(name.into()).or_insert_with(new)
    }

    fn new(name: &str) -> Self {
        let is_float = name.ends_with('f') && !matches!(name, "erf" | "modf");
        let base = &name[..name.len() - usize::from(is_float)];
        let shape = match base {
            "sincos" => Shape::Sincos,
            "modf" => Shape::Modf,
            "atan2" | "atan2pi" | "fdim" | "fmod" | "hypot" | "nextafter" | "pow" | "remainder" => {
                Shape::Binary
            }
            _ => Shape::Unary,
        };
        let mut generator = Generator::new(base, is_float);
        let mut inputs = match shape {
            Shape::Binary => generator.edges(&[0, 1]),
            _ => generator.edges(&[0]),
        };
        inputs.resize(inputs.len().next_multiple_of(LANES), [0.5; 2]);
        inputs.extend(generator.random());
        let nearest = |value: f64| {
            if is_float {
                (value as f32).into()
            } else {
                value
            }
        };
        for input in &mut inputs {
            let second = if shape == Shape::Binary {
                input[1]
            } else {
                0.0
            };
            *input = [input[0], second].map(nearest);
        }

        let mut firsts = HashMap::new();
        let first = |(at, input): (_, &Pair)| *firsts.entry(input.map(f64::to_bits)).or_insert(at);
        let size = if is_float { 4 } else { 8 };
        let mut file = format!("{name} {} {size} {}\n", shape as u8, inputs.len()).into_bytes();
        let columns = [0, 1].map(|at| Vec::from_iter(inputs.iter().map(|input| input[at])));
        for &value in columns.iter().flatten() {
            match is_float {
                true => file.extend_from_slice(&(value as f32).to_le_bytes()),
                false => file.extend_from_slice(&value.to_le_bytes()),
            }
        }
        let first_alike: Vec<usize> = inputs.iter().enumerate().map(first).collect();
        file.extend(first_alike.iter().flat_map(|at| at.to_le_bytes()));
        let results = 0..if matches!(shape, Shape::Modf | Shape::Sincos) {
            2
        } else {
            1
        };
        Self {
            truths: results
                .flat_map(|result| truths(base, result, is_float, &columns))
                .collect(),
            first_alike,
            name: name.into(),
            is_float,
            shape,
            inputs,
            file,
        }
    }

    /// The function's declaration, and a loop over it called `kernel_` and its name.
    pub(crate) fn ir(&self) -> [String; 2] {
        let (name, float) = (&self.name, if self.is_float { "float" } else { "double" });
        let (declared, body) = match self.shape {
            Shape::Unary => ("$T @f($T)", "%r = call $T @f($T %x)"),
            Shape::Binary => ("$T @f($T, $T)", "%r = call $T @f($T %x, $T %y)"),
            Shape::Modf => ("$T @f($T, ptr)", "%r = call $T @f($T %x, ptr %out2.at)"),
            Shape::Sincos => (
                "void @f($T, ptr, ptr)",
                "call void @f($T %x, ptr %out.at, ptr %out2.at)\n%r = load $T, ptr %out.at",
            ),
        };
        let defined = kernel(float, "", body).replace("@kernel", &format!("@kernel_{}", self.name));
        [
            format!("declare {declared}\n").replace("$T", float),
            defined,
        ]
        .map(|text| text.replace("@f(", &format!("@{name}(")))
    }

    /// The values in a file that `fixtures/conformance.c` wrote.
    pub(crate) fn read(&self, file: &[u8]) -> Vec<f64> {
        match self.is_float {
            true => Vec::from_iter(
                file.as_chunks()
                    .0
                    .iter()
                    .map(|&it| f32::from_le_bytes(it).into()),
            ),
            false => Vec::from_iter(file.as_chunks().0.iter().map(|&it| f64::from_le_bytes(it))),
        }
    }
}

fn truths(base: &str, result: i32, is_float: bool, [x, y]: &[Vec<f64>; 2]) -> Vec<Truth> {
    type Truths =
        unsafe extern "C" fn(*const c_char, i32, i32, *const f64, *const f64, usize, *mut Truth);
    static REFERENCE: LazyLock<Library> = LazyLock::new(|| {
        let (scratch, source) = (
            Scratch::default(),
            format!("#include {:?}", fixture("reference.c")),
        );
        let path = scratch.shared_library("reference", &source, "-lm");
        // SAFETY: the library has no initializers.
        unsafe { Library::open(Some(&path), RTLD_NOW | RTLD_GLOBAL).unwrap() }
    });
    let (base, mut truths) = (CString::new(base).unwrap(), vec![Truth::default(); x.len()]);
    // SAFETY: the function has this type, and the three arrays have one length.
    unsafe {
        let function = REFERENCE.get::<Truths>(b"truths").unwrap();
        function(
            base.as_ptr(),
            result,
            is_float.into(),
            x.as_ptr(),
            y.as_ptr(),
            x.len(),
            truths.as_mut_ptr(),
        );
    }
    truths
}
