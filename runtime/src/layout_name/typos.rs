//! Which changes to a word of a name still leave it the same word.
//!
//! Names in this field are often one letter apart, so what looks like a typo may be another thing.
//!
//! | Never changed | Since these differ |
//! |---|---|
//! | A number | `BLOCK16`, `BLOCK18` |
//! | A word's first letter | `FLOAT16`, `BFLOAT16`; `UNORM`, `SNORM` |
//! | Two letters of one word | `MAJOR`, `MINOR` |
//! | The letters of a word with no vowel after its first | `nchw`, `ncdhw`; `SLT`, `SLE` |
//! | The order of letters that stand for axes | `abcdefg`, `abcdegf`; `ldio`, `ldoi` |
//! | A short word's length at its end | `TAN`, `TANH` |
//! | A short word's letter, for one that is nothing like it | `SIN`, `SUN` |

/// Words of this many letters are rarely one letter from another.
const LONG: usize = 5;
const KEYBOARD: [&str; 3] = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
const SOUND_ALIKE: [&str; 3] = ["vw", "ck", "sz"];

/// Whether `written` is a typo for `word`, or an abbreviation of it. Both are in lower
/// case. If `written` `is_whole`, what was typed after it is plainly another word.
#[inline]
pub(super) fn may_stand_for(written: &[char], word: &[char], is_whole: bool) -> bool {
    if written.len() < 3 || word.len() < 3 || written[0] != word[0] || !word[0].is_alphabetic() {
        return false;
    }
    // The first letters of the alphabet, in some order, are a tensor's axes.
    if ('a'..='z')
        .take(word.len())
        .all(|axis| word.contains(&axis))
    {
        return false;
    }
    let same = written.iter().zip(word).take_while(|(a, b)| a == b).count();
    let (typed, meant) = (&written[same..], &word[same..]);
    let is_long = word.len() >= LONG;
    let is_pronounced = word[1..].iter().any(|&letter| is_vowel(letter));
    match (typed, meant) {
        ([], []) => false,
        ([a, b, typed @ ..], [c, d, meant @ ..]) if (a, b) == (d, c) && typed == meant => {
            let are_vowels = is_vowel(*a) && is_vowel(*b);
            (is_pronounced || word.len() > 3) && (is_long || !are_vowels)
        }
        _ if !is_pronounced => false,
        ([wrong, typed @ ..], [right, meant @ ..]) if typed == meant => {
            is_long || are_alike(*wrong, *right)
        }
        // A letter too many at the end may be the type's letter of the next word.
        ([_], []) if !is_whole => false,
        ([extra, typed @ ..], _) if typed == meant => is_long || *extra == word[same - 1],
        (_, [_, meant @ ..]) if typed == meant => is_long || !meant.is_empty(),
        _ => is_abbreviation(written, word),
    }
}

/// The start of the word, as `col` of `column`, or some of its consonants, as `fwd` of `forward`.
/// It ends in a consonant: `scale` is a word of its own, not short for `scaleshift`.
#[inline]
fn is_abbreviation(written: &[char], word: &[char]) -> bool {
    let mut letters = word[1..].iter();
    let mut rest = written[1..].iter();
    let ends_in_a_consonant = written.last().is_some_and(|&last| !is_vowel(last));
    ends_in_a_consonant && word.starts_with(written)
        || rest.all(|&c| !is_vowel(c) && letters.any(|&letter| letter == c))
}

#[inline]
fn is_vowel(letter: char) -> bool {
    "aeiouy".contains(letter) || !letter.is_ascii()
}

/// Neighbouring keys, letters that sound the same, or what may be the right letter with an accent.
#[inline]
fn are_alike(wrong: char, right: char) -> bool {
    let are_neighbours = |row: &&str| match (row.find(wrong), row.find(right)) {
        (Some(wrong), Some(right)) => wrong.abs_diff(right) == 1,
        _ => false,
    };
    wrong.is_ascii() != right.is_ascii() || KEYBOARD.iter().chain(&SOUND_ALIKE).any(are_neighbours)
}

/// Whether two words have the same letters in different orders.
#[inline]
pub(super) fn is_reordering(one: &[char], other: &[char]) -> bool {
    let count = |word: &[char], letter| word.iter().filter(|&each| each == letter).count();
    one.len() == other.len()
        && one != other
        && one
            .iter()
            .all(|letter| count(one, letter) == count(other, letter))
}
