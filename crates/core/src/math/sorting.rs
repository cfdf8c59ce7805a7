//! One stable sort for every kind of item.
//!
//! The standard library's sorts are compiled again for each type of item or key, at 1 to 2 KB of the
//! gzipped page each. With one type of key there is one copy.

/// Sorts by the first number of each item's rank and then the second. Equal items keep their order.
pub fn sort_by_rank<T>(items: &mut [T], rank: impl FnMut(&T) -> [i64; 2]) {
    items.sort_by_cached_key(rank);
}

/// A number that sorts as a distance or a time does. `value` is not negative.
pub fn rank_of(value: f64) -> i64 {
    value.to_bits().cast_signed()
}
