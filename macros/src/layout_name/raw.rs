//! Finds the index of a variant from its discriminant.

use proc_macro2::{Ident, Literal, Span, TokenStream, TokenTree};
use quote::quote;
use syn::{Expr, Lit, Meta, UnOp};

use super::model::Enum;
use super::options::split_at_commas;

const INTEGERS: [&str; 12] = [
    "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32", "u64", "u128", "usize",
];

/// The most bytes to spend on a table with an entry for each number between the discriminants.
const MAX_SPAN: i128 = 8192;

/// The type that `from_raw` takes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Repr {
    Integer(&'static str),
    C,
}

impl Repr {
    pub(super) fn of(model: &Enum) -> Self {
        match INTEGERS.iter().find(|integer| has_repr(model, integer)) {
            Some(integer) => Self::Integer(integer),
            None if has_repr(model, "C") => Self::C,
            None => Self::Integer("isize"),
        }
    }

    pub(super) fn path(self) -> TokenStream {
        match self {
            Self::Integer(name) => primitive(name),
            Self::C => quote!(::core::ffi::c_int),
        }
    }

    fn unsigned_path(self) -> TokenStream {
        match self {
            Self::Integer(name) => primitive(&format!("u{}", &name[1..])),
            Self::C => quote!(::core::ffi::c_uint),
        }
    }
}

fn has_repr(model: &Enum, wanted: &str) -> bool {
    let attributes = model.input.attrs.iter();
    let mut hints = attributes.flat_map(|attribute| match &attribute.meta {
        Meta::List(list) if list.path.is_ident("repr") => split_at_commas(list.tokens.clone()),
        _ => Vec::new(),
    });
    hints.any(|hint| matches!(&hint[0], TokenTree::Ident(word) if word == wanted))
}

fn primitive(name: &str) -> TokenStream {
    let name = Ident::new(name, Span::call_site());
    quote!(::core::primitive::#name)
}

/// A function body that gives the index of the variant whose discriminant is `__raw`, or an index
/// that no variant has. The enum has only unit variants.
pub(super) fn index_of_raw(model: &Enum) -> TokenStream {
    let repr = Repr::of(model);
    let raw = repr.path();
    let known = known_values(model, repr);
    let value = |index: usize| match known[index] {
        Some(value) => {
            let value = Literal::i128_unsuffixed(value);
            quote!(#value)
        }
        None => {
            let variant = model.variants[index].ident;
            quote!(Self::#variant as #raw)
        }
    };
    let follows_previous = |index: usize| {
        let successor = known[index - 1].and_then(|previous| previous.checked_add(1));
        model.variants[index].discriminant.is_none()
            || (successor.is_some() && successor == known[index])
    };

    // A wider discriminant would be cut to a `c_int` and mistaken for another.
    let may_be_wide = repr == Repr::C && known.contains(&None) && !has_repr(model, "align");
    let fits_c_int = may_be_wide.then(|| {
        quote!(const {
            ::core::assert!(
                ::core::mem::size_of::<Self>() <= ::core::mem::size_of::<#raw>(),
                "a discriminant does not fit a C `int`; write `#[repr(i64)]` or `skip(from_raw)`",
            );
        })
    });
    let count = known.len();
    let none = quote!(::core::primitive::usize::MAX);
    if count > 0 && (1..count).all(follows_previous) {
        let (first, unsigned) = (value(0), repr.unsigned_path());
        let last = Literal::usize_unsuffixed(count - 1);
        return quote! {
            #fits_c_int
            match __raw.wrapping_sub(#first) as #unsigned {
                __offset @ 0..=#last => __offset as ::core::primitive::usize,
                _ => #none,
            }
        };
    }
    // The optimiser makes a switch of these, and they need no constant for each pattern.
    let (indices, values) = (0..count, (0..count).map(value));
    quote! {
        #fits_c_int
        #(if __raw == #values { return #indices; })*
        #none
    }
}

/// A function body that gives the index of `self`, for discriminants so far apart that a plain
/// `match` would become a jump, which is mispredicted. A `match` that gives each variant its own
/// discriminant costs nothing, and unlike a cast it needs no `Copy`.
pub(super) fn index_of_scattered_self(model: &Enum) -> Option<TokenStream> {
    let repr = Repr::of(model);
    // Without a `repr` the stored tag is narrower than the raw type, and the `match` stays.
    if repr == Repr::Integer("isize") || model.with_fields().next().is_some() {
        return None;
    }
    let values: Vec<i128> = known_values(model, repr)
        .into_iter()
        .collect::<Option<_>>()?;
    let least = *values.iter().min()?;
    let span = values.iter().max()?.checked_sub(least)?;
    if span < 2 * values.len() as i128 || span >= MAX_SPAN {
        return None;
    }
    let mut indices = vec![0; span as usize + 1];
    for (index, value) in values.iter().enumerate() {
        indices[(value - least) as usize] = u8::try_from(index).ok()?;
    }

    let (ident, raw, unsigned) = (&model.input.ident, repr.path(), repr.unsigned_path());
    let variants = model.variants.iter().map(|variant| variant.ident);
    let values = values.into_iter().map(Literal::i128_unsuffixed);
    let (least, indices) = (
        Literal::i128_unsuffixed(least),
        Literal::byte_string(&indices),
    );
    Some(quote! {
        let __raw: #raw = match *self { #(#ident::#variants => #values,)* };
        let __offset = __raw.wrapping_sub(#least) as #unsigned;
        #indices[__offset as ::core::primitive::usize] as ::core::primitive::usize
    })
}

/// Each discriminant that can be read off the source as a value of the raw type.
fn known_values(model: &Enum, repr: Repr) -> Vec<Option<i128>> {
    let mut next = Some(0);
    let values = model.variants.iter().map(|variant| {
        let value = variant.discriminant.map_or(next, integer);
        next = value.and_then(|value| value.checked_add(1));
        // C headers write flags up to `0xFFFF_FFFF`, which only a cast wraps into a `c_int`.
        value.filter(|&value| repr != Repr::C || i32::try_from(value).is_ok())
    });
    values.collect()
}

fn integer(expression: &Expr) -> Option<i128> {
    match expression {
        Expr::Lit(literal) => match &literal.lit {
            Lit::Int(digits) => digits.base10_parse().ok(),
            _ => None,
        },
        Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => {
            integer(&unary.expr)?.checked_neg()
        }
        Expr::Group(group) => integer(&group.expr),
        _ => None,
    }
}
