//! The recipes that come with isoterra. They are frozen with the language.

/// Each one's name and text. A row's index is its id in share codes, so new rows go last.
pub const BUILT_IN: [(&str, &str); 3] = [
    ("isle", include_str!("isle.iso")),
    ("canyon", include_str!("canyon.iso")),
    ("volcano", include_str!("volcano.iso")),
];
