//! Tells a number, a share code, a link and plain text apart, through what chat programs and word
//! processors wrap around them.
//!
//! Plain text is hashed, so anything that is not clearly one of the others is left exactly as it is.

use super::{code::Code, error::InputError, locale::nfkc, params::Preset};
use crate::recipe::Recipe;

/// What every share code starts with.
pub(super) const CODE_PREFIX: &str = "iso-";
/// The symbols of a share code. It has no 0, o, 1 or l, which are mistaken for each other.
pub(super) const CODE_ALPHABET: &[u8; 32] = b"23456789abcdefghijkmnpqrstuvwxyz";
/// The symbols of the shortest share code: a preset, a seed and the check.
const SHORTEST_CODE: usize = 6;

const MAX_CHARACTERS: usize = 1024;
/// A link holds two seeds of that length, and spells a character in up to 12 bytes. It may hold a recipe too.
const MAX_LINK_BYTES: usize = 32 * MAX_CHARACTERS + 2 * Recipe::MAX_BYTES;

/// Quotes, brackets and Markdown's marks, on either side.
const WRAPPERS: &str = "\"'`“”„‘’‚«»‹›()[]{}<>「」『』【】《》";
const EMPHASIS: &str = "*_";
const SENTENCE_ENDS: &str = ".,;:!?。、";
/// Words that people put before a code or a link.
const LABELS: [&str; 4] = ["share code", "code", "seed", "link"];

/// What some text in a seed's place turned out to be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pasted {
    /// Digits, perhaps with a sign.
    Number(String),
    /// A share code with nothing around it. It may still be mistyped.
    Code(String),
    /// The keys and values of a link to the page.
    Link(Vec<(String, String)>),
    /// Anything else, normalised and in lower case.
    Text(String),
}

/// Zero-width spaces and joiners, marks of direction, the soft hyphen and the byte-order mark.
fn is_invisible(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// Typographic hyphens and dashes, and the minus sign.
fn is_dash(character: char) -> bool {
    matches!(character, '\u{2010}'..='\u{2015}' | '\u{2212}')
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn as_number(visible: &str) -> Option<String> {
    let number = visible.trim().replace('\u{2212}', "-");
    is_digits(number.strip_prefix(['-', '+']).unwrap_or(&number)).then_some(number)
}

/// The text without quotes, brackets and punctuation at its ends.
fn unwrap(text: &str) -> &str {
    text.trim_matches(|c: char| {
        c.is_whitespace() || [WRAPPERS, EMPHASIS, SENTENCE_ENDS].iter().any(|set| set.contains(c))
    })
}

/// The text after a label such as `code:`, or all of it if it has none.
fn without_label(text: &str) -> &str {
    let after = |label: &&str| {
        let (start, rest) = text.trim_start().split_at_checked(label.len())?;
        start.eq_ignore_ascii_case(label).then_some(rest)?.strip_prefix([':', '=', ' '])
    };
    LABELS.iter().find_map(after).unwrap_or(text)
}

fn as_code(visible: &str) -> Option<String> {
    let text = visible.replace(is_dash, "-");
    let inner = unwrap(without_label(unwrap(&text)));
    // A line may have been broken anywhere.
    let code: String = inner.split_whitespace().collect();
    let (version, symbols) = code.strip_prefix(CODE_PREFIX)?.split_once('-')?;
    // A later version must look the part, or the name of a standard such as (iso-8859-1) would pass for one.
    let is_later_code = is_digits(version)
        && symbols.len() >= SHORTEST_CODE
        && symbols.bytes().all(|byte| CODE_ALPHABET.contains(&byte));
    (version == "1" || is_later_code).then_some(code)
}

/// Whether a link's key and value name a world. Other sites use these keys too, for other things.
fn names_a_world(key: &str, value: &str) -> bool {
    match key {
        "seed" => !value.trim().is_empty(),
        "daily" => value.is_empty() || value.eq_ignore_ascii_case("today") || value.starts_with(char::is_numeric),
        "code" => as_code(&value.to_lowercase()).is_some(),
        "preset" => value.parse::<Preset>().is_ok(),
        "recipe" => Recipe::built_in(value).is_ok(),
        _ => key == Recipe::LINK_KEY,
    }
}

/// A link without the label, quotes and punctuation around it. The page escapes all of those in
/// its links, but for full stops and Markdown's marks.
fn bare_link(text: &str) -> &str {
    let is_around = |c: char| c.is_whitespace() || is_invisible(c) || WRAPPERS.contains(c);
    let link = without_label(text).trim_start_matches(|c| is_around(c) || c == ':');
    let marks = if link.starts_with(|c| EMPHASIS.contains(c)) { EMPHASIS } else { "" };
    let link = link.trim_start_matches(|c| is_around(c) || marks.contains(c));
    let bare = link.trim_end_matches(|c| is_around(c) || marks.contains(c) || SENTENCE_ENDS.contains(c));
    // Full stops straight after a seed's text are taken to be part of it.
    let last_pair = bare.rsplit(['?', '&']).next().unwrap_or_default();
    let ends_in_text = last_pair.strip_prefix("seed=").is_some_and(|seed| !is_digits(seed) && as_code(seed).is_none());
    let stops = link[bare.len()..].bytes().take_while(|byte| ends_in_text && *byte == b'.').count();
    &link[..bare.len() + stops]
}

fn as_link(text: &str) -> Option<Vec<(String, String)>> {
    let (address, rest) = bare_link(text).split_once('?')?;
    let is_address =
        address.is_empty() || (address.contains(['/', ':', '.']) && !address.contains(char::is_whitespace));
    let (query, fragment) = rest.split_once('#').unwrap_or((rest, ""));
    let [mut pairs, held]: [Vec<(String, String)>; 2] = [query, fragment].map(|part| {
        let pairs = form_urlencoded::parse(part.as_bytes());
        pairs.map(|(key, value)| (key.trim().to_ascii_lowercase(), value.into_owned())).collect()
    });
    // The recipe's text takes the place of its name.
    if let Some(text) = held.into_iter().find(|(key, _)| key == Recipe::LINK_KEY) {
        pairs.retain(|(key, _)| key != "recipe");
        pairs.push(text);
    }
    (is_address && pairs.iter().any(|(key, value)| names_a_world(key, value))).then_some(pairs)
}

impl Pasted {
    pub fn read(text: &str) -> Result<Self, InputError> {
        if text.len() <= MAX_LINK_BYTES
            && let Some(pairs) = as_link(text)
        {
            return Ok(Self::Link(pairs));
        }
        if text.trim().chars().nth(MAX_CHARACTERS).is_some() {
            return Err(InputError::SeedTooLong);
        }
        let tidy = nfkc(text).trim().to_lowercase();
        let visible = tidy.replace(is_invisible, "");
        if tidy.is_empty() {
            Err(InputError::EmptySeed)
        } else if let Some(number) = as_number(&visible) {
            Ok(Self::Number(number))
        } else if let Some(code) = as_code(&visible) {
            Ok(Self::Code(code))
        } else if tidy.starts_with(CODE_PREFIX) {
            Ok(Self::Code(tidy.split_whitespace().collect()))
        } else {
            Ok(Self::Text(tidy))
        }
    }
}

/// The first word of some text that is a link to a world, or a share code that passes its check.
pub fn world_among_words(text: &str) -> Option<&str> {
    let is_world = |word: &&str| match Pasted::read(word) {
        Ok(Pasted::Code(code)) => Code::decode_name(&code).is_ok(),
        Ok(Pasted::Link(_)) => true,
        Ok(Pasted::Number(_) | Pasted::Text(_)) | Err(_) => false,
    };
    // A code may also follow a word with no space between them, as in `try:iso-1-…`.
    let words = text.split_whitespace();
    let tails = words.clone().filter_map(|word| Some(&word[word.to_ascii_lowercase().find(CODE_PREFIX)?..]));
    words.chain(tails).find(is_world)
}

/// Whether a person might have meant this text as a number, as with `1,234`, `#1234`, `0x4d2` or `1234.0`.
pub(super) fn resembles_number(text: &str) -> bool {
    let text = nfkc(text).to_lowercase().replace(is_invisible, "").replace(is_dash, "-");
    let number = unwrap(&text).trim_start_matches(['#', '-', '+']);
    let is_decimal = |text: &str| is_digits(&text.replace([',', '.', '_', ' ', '\''], ""));
    match (number.strip_prefix("0x"), number.split_once('e')) {
        (Some(hex), _) => !hex.is_empty() && hex.bytes().all(|byte| byte.is_ascii_hexdigit()),
        (None, Some((mantissa, exponent))) => is_decimal(mantissa) && is_digits(exponent.trim_start_matches('+')),
        (None, None) => is_decimal(number),
    }
}
