//! Looks up presets, layers and other choices by name.

use super::{error::InputError, excerpt::excerpt};

/// Finds the item that `text` names, whatever its case and surrounding space.
pub fn by_name<'a, T: Copy>(
    what: &'static str,
    text: &str,
    items: impl Iterator<Item = T> + Clone,
    name: impl Fn(T) -> &'a str,
) -> Result<T, InputError> {
    items.clone().find(|item| name(*item).eq_ignore_ascii_case(text.trim())).ok_or_else(|| InputError::UnknownName {
        what,
        given: excerpt(text),
        known: items.map(name).collect::<Vec<_>>().join(", "),
    })
}
