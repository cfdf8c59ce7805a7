//! `--shard`: one share of some work that several machines divide.

use std::str::FromStr;

/// The `index`-th of `count` shares, from 1.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    index: u32,
    count: u32,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parsed = text.split_once('/').and_then(|(index, count)| {
            Some(Self { index: index.trim().parse().ok()?, count: count.trim().parse().ok()? })
        });
        parsed
            .filter(|shard| (1..=shard.count).contains(&shard.index))
            .ok_or("give K/N with K from 1 to N, such as 3/16")
    }
}

impl Default for Shard {
    /// All of the work.
    fn default() -> Self {
        Self { index: 1, count: 1 }
    }
}

impl Shard {
    /// Its items, which are dealt to the shards in turn.
    pub fn of<I: Iterator>(self, items: I) -> std::iter::StepBy<std::iter::Skip<I>> {
        items.skip(self.index as usize - 1).step_by(self.count as usize)
    }
}
