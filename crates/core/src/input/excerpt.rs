//! Shortens text that an error quotes, so that a huge input makes no huge message.

/// The characters that are kept from each end. The end of a message is where it says what to do.
const HEAD: usize = 100;
const TAIL: usize = 200;

/// Text without the space around it, and without its middle if it is long.
pub(crate) fn excerpt(text: &str) -> String {
    let text = text.trim();
    let head_end = text.char_indices().nth(HEAD).map_or(text.len(), |(index, _)| index);
    let tail_start = text.char_indices().nth_back(TAIL).map_or(0, |(index, _)| index);
    if head_end < tail_start { format!("{}…{}", &text[..head_end], &text[tail_start..]) } else { text.into() }
}
