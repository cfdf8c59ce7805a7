//! The recipes that come with isoterra. They are frozen with the language.

/// Each one's name and text. A row's index is its id in share codes, so new rows go last.
pub const BUILT_IN: [(&str, &str); 11] = [
    ("isle", include_str!("isle.iso")),
    ("canyon", include_str!("canyon.iso")),
    ("volcano", include_str!("volcano.iso")),
    ("dunes", include_str!("dunes.iso")),
    ("fjords", include_str!("fjords.iso")),
    ("karst", include_str!("karst.iso")),
    ("atoll", include_str!("atoll.iso")),
    ("badlands", include_str!("badlands.iso")),
    ("marsh", include_str!("marsh.iso")),
    ("moon", include_str!("moon.iso")),
    ("arena", include_str!("arena.iso")),
];

/// Those that take an image. No share code can hold one, so they have no ids, and a world file has their text.
pub const TEMPLATES: [(&str, &str); 2] =
    [("heightmap", include_str!("heightmap.iso")), ("sketch", include_str!("sketch.iso"))];
