//! Joins files of `shaders/` into one text at compile time.

/// The files of these names, in order. The page gets them without comments or layout, which nobody would read there.
macro_rules! wgsl {
    ($($name:expr),* $(,)?) => {{
        use $crate::shader_text::{IS_FOR_THE_PAGE, bare, into_text};
        const WHOLE: &str = concat!($(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/", $name, ".wgsl"))),*);
        const STRIPPED: &str = if IS_FOR_THE_PAGE { WHOLE } else { "" };
        const BARE: &[u8] = &bare::<{ bare::<0>(STRIPPED).1 }>(STRIPPED).0;
        const { if IS_FOR_THE_PAGE { into_text(BARE) } else { WHOLE } }
    }};
}
pub(crate) use wgsl;

pub(crate) const IS_FOR_THE_PAGE: bool = cfg!(all(feature = "page", target_arch = "wasm32"));

/// The first `LENGTH` bytes of a shader without its line comments and needless spaces, and their full count.
pub(crate) const fn bare<const LENGTH: usize>(text: &str) -> ([u8; LENGTH], usize) {
    let (mut kept, mut count, mut rest) = ([0; LENGTH], 0, text.as_bytes());
    let (mut in_comment, mut after_gap, mut last) = (false, false, b';');
    while let [byte, after @ ..] = rest {
        in_comment = *byte != b'\n' && (in_comment || matches!(rest, [b'/', b'/', ..]));
        let is_gap = in_comment || byte.is_ascii_whitespace();
        if !is_gap {
            let has_space = after_gap && would_run_together(last, *byte);
            if count < LENGTH {
                kept[count] = b' ';
                kept[count + has_space as usize] = *byte;
            }
            (count, last) = (count + has_space as usize + 1, *byte);
        }
        (after_gap, rest) = (is_gap, after);
    }
    (kept, count)
}

/// Whether two tokens that end and begin with these bytes could be read as one.
const fn would_run_together(end: u8, start: u8) -> bool {
    const fn is_in_word(byte: u8) -> bool {
        byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.')
    }
    const fn is_in_operator(byte: u8) -> bool {
        matches!(byte, b'+' | b'-' | b'*' | b'/' | b'%' | b'&' | b'|' | b'^' | b'<' | b'>' | b'=' | b'!')
    }
    (is_in_word(end) && is_in_word(start)) || (is_in_operator(end) && is_in_operator(start))
}

pub(crate) const fn into_text(bytes: &[u8]) -> &str {
    match str::from_utf8(bytes) {
        Ok(text) => text,
        Err(_) => panic!("only whole characters are left out"),
    }
}

#[test]
fn a_bare_shader_keeps_only_the_spaces_that_part_its_tokens() {
    let (bytes, count) = bare::<64>("// A ² note.\n\nfn f() {\n    return // Why.\n    a / b - -1; // Half.\n}\n");
    assert_eq!(into_text(&bytes[..count]), "fn f(){return a/b- -1;}");
}
