//! Reads `#[layout_name(..)]`. Each option is read alone, so a bad one hides no other.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Attribute, LitStr, Meta, Path};

use super::case::{self, Case};
use crate::shared::Mistakes;

const ENUM_OPTIONS: [&str; 5] = ["prefix", "rename_all", "ignore_case", "skip", "crate"];
const VARIANT_OPTIONS: [&str; 4] = ["rename", "full_name", "alias", "fallback"];

pub(super) struct EnumOptions {
    pub(super) prefix: String,
    /// `None` after a mistake in `rename_all`.
    pub(super) case: Option<Case>,
    pub(super) ignore_case: bool,
    pub(super) skip: Skip,
    /// The path of the runtime crate. `None` after a mistake in `crate`.
    pub(super) runtime: Option<TokenStream>,
}

#[derive(Default)]
pub(super) struct Skip {
    pub(super) display: bool,
    pub(super) from_str: bool,
    pub(super) from_raw: bool,
}

#[derive(Default)]
pub(super) struct VariantOptions {
    pub(super) naming: Naming,
    pub(super) aliases: Vec<LitStr>,
    pub(super) fallback: Option<Ident>,
}

#[derive(Default)]
pub(super) enum Naming {
    #[default]
    FromIdent,
    AfterPrefix(LitStr),
    Whole(LitStr),
    Mistaken,
}

impl EnumOptions {
    pub(super) fn read(attributes: &[Attribute], mistakes: &mut Mistakes) -> Self {
        let mut options = Self {
            prefix: String::new(),
            case: Some(case::DEFAULT),
            ignore_case: false,
            skip: Skip::default(),
            runtime: Some(quote!(::kernel_names)),
        };
        for setting in settings(attributes, mistakes) {
            match setting.word.as_str() {
                "prefix" => {
                    let prefix = setting.name(mistakes);
                    options.prefix = prefix.map(|text| text.value()).unwrap_or_default();
                }
                "rename_all" => options.case = setting.case(mistakes),
                "ignore_case" => {
                    setting.expect_no_value(mistakes);
                    options.ignore_case = true;
                }
                "skip" => options.skip.add(&setting, mistakes),
                "crate" => options.runtime = setting.path(mistakes),
                _ => setting.reject("the enum", &ENUM_OPTIONS, mistakes),
            }
        }
        options
    }
}

impl VariantOptions {
    pub(super) fn read(attributes: &[Attribute], mistakes: &mut Mistakes) -> Self {
        let mut options = Self::default();
        for setting in settings(attributes, mistakes) {
            match setting.word.as_str() {
                "rename" | "full_name" if !matches!(options.naming, Naming::FromIdent) => {
                    let message = "`rename` and `full_name` both set the name; remove one";
                    mistakes.report(&setting.key, message);
                    options.naming = Naming::Mistaken;
                }
                "rename" => options.naming = setting.naming(Naming::AfterPrefix, mistakes),
                "full_name" => options.naming = setting.naming(Naming::Whole, mistakes),
                "alias" => options.aliases.extend(setting.name(mistakes)),
                "fallback" => {
                    setting.expect_no_value(mistakes);
                    options.fallback = Some(setting.key);
                }
                _ => setting.reject("a variant", &VARIANT_OPTIONS, mistakes),
            }
        }
        options
    }
}

impl Skip {
    fn add(&mut self, setting: &Setting, mistakes: &mut Mistakes) {
        let words = match setting.rest.as_slice() {
            [TokenTree::Group(list)] => split_at_commas(list.stream()),
            _ => Vec::new(),
        };
        if words.is_empty() {
            let message =
                "`skip` takes a list; write `skip(Display, FromStr, from_raw)` or part of it";
            mistakes.report(setting, message);
        }
        for word in words {
            let word = TokenStream::from_iter(word);
            let written = word.to_string();
            // A near miss still skips, or the placeholder would clash with the user's own item.
            let letters = written.to_lowercase().replace(['_', '"'], "");
            let (spelling, skipped) = match letters.rsplit([':', ' ']).next() {
                Some("display") => ("Display", &mut self.display),
                Some("fromstr") => ("FromStr", &mut self.from_str),
                Some("fromraw") => ("from_raw", &mut self.from_raw),
                _ => {
                    let cure = "write `Display`, `FromStr` or `from_raw`";
                    mistakes.report(word, format!("cannot skip `{written}`; {cure}"));
                    continue;
                }
            };
            if written != spelling {
                mistakes.report(word, format!("cannot skip `{written}`; write `{spelling}`"));
            } else if *skipped {
                mistakes.report(word, format!("`{spelling}` is skipped twice; remove one"));
            }
            *skipped = true;
        }
    }
}

pub(super) fn is_ours(attribute: &Attribute) -> bool {
    attribute.path().is_ident("layout_name")
}

/// One option as written: a word and whatever follows it up to the next comma.
struct Setting {
    key: Ident,
    word: String,
    rest: Vec<TokenTree>,
}

/// The options in all our attributes, less those that are repeated and may not be.
fn settings(attributes: &[Attribute], mistakes: &mut Mistakes) -> Vec<Setting> {
    let mut settings: Vec<Setting> = Vec::new();
    for attribute in attributes.iter().filter(|attribute| is_ours(attribute)) {
        let Meta::List(list) = &attribute.meta else {
            let message = "options go in brackets; write `#[layout_name(option = \"..\")]`";
            mistakes.report(&attribute.meta, message);
            continue;
        };
        for mut rest in split_at_commas(list.tokens.clone()) {
            let key = match rest.remove(0) {
                TokenTree::Ident(key) => key,
                other => {
                    let message = "expected an option; write `option` or `option = \"..\"`";
                    mistakes.report(other, message);
                    continue;
                }
            };
            let word = key.to_string();
            let repeatable = word == "alias" || word == "skip";
            if !repeatable && settings.iter().any(|earlier| earlier.word == word) {
                mistakes.report(key, format!("`{word}` is given twice; remove one"));
            } else {
                settings.push(Setting { key, word, rest });
            }
        }
    }
    settings
}

/// The non-empty runs of tokens between commas, with `macro_rules!` fragments unwrapped.
pub(super) fn split_at_commas(tokens: TokenStream) -> Vec<Vec<TokenTree>> {
    let is_comma = |token: &_| matches!(token, TokenTree::Punct(punct) if punct.as_char() == ',');
    let tokens = unwrap_fragments(tokens);
    let runs = tokens.split(is_comma).filter(|run| !run.is_empty());
    runs.map(<[_]>::to_vec).collect()
}

fn unwrap_fragments(tokens: TokenStream) -> Vec<TokenTree> {
    let mut unwrapped = Vec::new();
    for token in tokens {
        match token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
                unwrapped.extend(unwrap_fragments(group.stream()));
            }
            other => unwrapped.push(other),
        }
    }
    unwrapped
}

impl Setting {
    fn expect_no_value(&self, mistakes: &mut Mistakes) {
        if let rest @ [_, ..] = self.rest.as_slice() {
            let message = format!("`{}` takes no value; write it alone", self.word);
            mistakes.report(quote!(#(#rest)*), message);
        }
    }

    fn string(&self, mistakes: &mut Mistakes) -> Option<LitStr> {
        let culprit = match self.rest.as_slice() {
            [TokenTree::Punct(equals), value @ ..]
                if equals.as_char() == '=' && !value.is_empty() =>
            {
                let value = TokenStream::from_iter(value.iter().cloned());
                match syn::parse2::<LitStr>(value.clone()) {
                    Ok(text) if text.suffix().is_empty() => return Some(text),
                    _ => value,
                }
            }
            _ => self.to_token_stream(),
        };
        let word = &self.word;
        let message = format!("`{word}` takes one string literal; write `{word} = \"..\"`");
        mistakes.report(culprit, message);
        None
    }

    /// A string that becomes part of a name.
    fn name(&self, mistakes: &mut Mistakes) -> Option<LitStr> {
        let text = self.string(mistakes)?;
        if text.value().contains('\0') {
            let message = "a name cannot contain NUL, which would end its C string; remove it";
            mistakes.report(text, message);
            return None;
        }
        Some(text)
    }

    fn naming(&self, kind: fn(LitStr) -> Naming, mistakes: &mut Mistakes) -> Naming {
        self.name(mistakes).map_or(Naming::Mistaken, kind)
    }

    fn case(&self, mistakes: &mut Mistakes) -> Option<Case> {
        let spelling = self.string(mistakes)?;
        let case = case::named(&spelling.value());
        case.map_err(|why| mistakes.report(spelling, why)).ok()
    }

    fn path(&self, mistakes: &mut Mistakes) -> Option<TokenStream> {
        let text = self.string(mistakes)?;
        let is_path_char = |c: char| c.is_alphanumeric() || "_:# ".contains(c);
        // Text that does not lex would make the compiler add errors of its own.
        let lexes = text.value().chars().all(is_path_char);
        let path = lexes.then(|| text.parse_with(Path::parse_mod_style).ok());
        let path = path.flatten().map(Path::into_token_stream);
        if path.is_none() {
            let message = "`crate` takes a path; write one like \"my_crate::kernel_names\"";
            mistakes.report(text, message);
        }
        path
    }

    fn reject(&self, place: &str, known: &[&str], mistakes: &mut Mistakes) {
        let word = self.word.as_str();
        let message = if ENUM_OPTIONS.contains(&word) {
            format!("`{word}` applies to the whole enum; move it there")
        } else if VARIANT_OPTIONS.contains(&word) {
            format!("`{word}` applies to one variant; move it there")
        } else {
            let known = known.join("`, `");
            format!("unknown option `{word}`; {place} takes `{known}`")
        };
        mistakes.report(&self.key, message);
    }
}

impl ToTokens for Setting {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.key.to_tokens(tokens);
        tokens.extend(self.rest.iter().cloned());
    }
}
