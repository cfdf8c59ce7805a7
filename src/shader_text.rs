//! Joins files of `shaders/` into one text at compile time.

/// The files of these names, in order. The page gets them without comments, which nobody would read there.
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

/// The first `LENGTH` bytes of a shader without its line comments, indents and empty lines, and their full count.
pub(crate) const fn bare<const LENGTH: usize>(text: &str) -> ([u8; LENGTH], usize) {
    let (mut kept, mut count, mut rest) = ([0; LENGTH], 0, text.as_bytes());
    let (mut in_comment, mut line_is_empty) = (false, true);
    while let [byte, after @ ..] = rest {
        in_comment = *byte != b'\n' && (in_comment || matches!(rest, [b'/', b'/', ..]));
        if !(in_comment || (line_is_empty && matches!(byte, b' ' | b'\n'))) {
            if count < LENGTH {
                kept[count] = *byte;
            }
            count += 1;
            line_is_empty = *byte == b'\n';
        }
        rest = after;
    }
    (kept, count)
}

pub(crate) const fn into_text(bytes: &[u8]) -> &str {
    match str::from_utf8(bytes) {
        Ok(text) => text,
        Err(_) => panic!("only whole characters are left out"),
    }
}

#[test]
fn a_bare_shader_keeps_its_code_and_its_line_ends() {
    let (bytes, count) = bare::<64>("// A ² note.\n\nfn f() {\n    // Why.\n    return a / b; // Half.\n}\n");
    assert_eq!(into_text(&bytes[..count]), "fn f() {\nreturn a / b; \n}\n");
}
