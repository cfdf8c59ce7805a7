//! Takes the comments and the layout out of WGSL.

/// A text without its line comments, and with only the spaces that part its tokens.
pub fn minify(text: &str) -> String {
    let code = text.lines().map(|line| line.split_once("//").map_or(line, |(code, _)| code));
    let mut kept = String::new();
    for word in code.flat_map(str::split_whitespace) {
        let ends = kept.chars().next_back().zip(word.chars().next());
        if ends.is_some_and(|(end, start)| would_run_together(end, start)) {
            kept.push(' ');
        }
        kept.push_str(word);
    }
    kept
}

/// Whether two tokens that end and begin with these characters could be read as one.
fn would_run_together(end: char, start: char) -> bool {
    let is_in_word = |character: char| character.is_ascii_alphanumeric() || "_.".contains(character);
    let is_in_operator = |character: char| "+-*/%&|^<>=!".contains(character);
    (is_in_word(end) && is_in_word(start)) || (is_in_operator(end) && is_in_operator(start))
}
