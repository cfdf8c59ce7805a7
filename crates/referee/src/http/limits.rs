//! How much one address or one player may ask of this server.

use std::{
    collections::HashMap,
    hash::Hash,
    net::IpAddr,
    num::NonZeroU32,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering},
    },
};

use axum::http::HeaderMap;
use governor::{DefaultKeyedRateLimiter, Quota};

use super::address::{Address, Addresses};
use crate::{options::Limits, random::Id, refusal::Refusal};

const BURST_SECONDS: NonZeroU32 = NonZeroU32::new(5).unwrap();
/// This is about a third of one thread's time.
const PAINTINGS_PER_MINUTE: NonZeroU32 = NonZeroU32::new(60).unwrap();
/// A rate forgets the keys that have gone quiet once in this many requests.
const TIDYING_PERIOD: usize = 10_000;

struct Rate<Key: Clone + Eq + Hash> {
    limiter: DefaultKeyedRateLimiter<Key>,
    checks: AtomicUsize,
    /// What there are too many of, for the refusal.
    subject: &'static str,
}

impl<Key: Clone + Eq + Hash> Rate<Key> {
    fn new(quota: Quota, subject: &'static str) -> Self {
        Self { limiter: DefaultKeyedRateLimiter::keyed(quota), checks: AtomicUsize::new(0), subject }
    }

    fn admit(&self, key: Key) -> Result<(), Refusal> {
        if self.checks.fetch_add(1, Ordering::Relaxed).is_multiple_of(TIDYING_PERIOD) {
            self.limiter.retain_recent();
        }
        self.limiter.check_key(&key).map_err(|_| Refusal::TooMany(self.subject))
    }
}

#[derive(Default)]
struct OpenStreams {
    total: usize,
    by_address: HashMap<Address, usize>,
}

pub struct Limiters {
    limits: Limits,
    addresses: Addresses,
    requests: Rate<Address>,
    players: Rate<Id>,
    new_players: Rate<Address>,
    paintings: Rate<Address>,
    streams: Mutex<OpenStreams>,
}

impl Limiters {
    /// Counts a request against the address that it comes from, and returns that.
    pub fn admit(&self, headers: &HeaderMap, peer: IpAddr) -> Result<Address, Refusal> {
        let address = self.addresses.of(headers, peer);
        self.requests.admit(address)?;
        Ok(address)
    }

    pub fn new(limits: Limits, addresses: Addresses) -> Self {
        let per_second = |rate| Quota::per_second(rate).allow_burst(BURST_SECONDS.saturating_mul(rate));
        Self {
            limits,
            addresses,
            requests: Rate::new(per_second(limits.address_rate), "requests from your address"),
            players: Rate::new(per_second(limits.player_rate), "requests"),
            new_players: Rate::new(Quota::per_hour(limits.new_players), "new players from your address"),
            paintings: Rate::new(Quota::per_minute(PAINTINGS_PER_MINUTE), "panoramas for your address"),
            streams: Mutex::default(),
        }
    }

    pub fn admit_player(&self, player: Id) -> Result<(), Refusal> {
        self.players.admit(player)
    }

    pub fn admit_new_player(&self, address: Address) -> Result<(), Refusal> {
        self.new_players.admit(address)
    }

    pub fn admit_painting(&self, address: Address) -> Result<(), Refusal> {
        self.paintings.admit(address)
    }

    pub fn open_stream(self: &Arc<Self>, address: Address) -> Result<StreamPermit, Refusal> {
        let mut streams = self.streams.lock().unwrap_or_else(PoisonError::into_inner);
        let own = streams.by_address.get(&address).copied().unwrap_or(0);
        if streams.total >= self.limits.streams || own >= self.limits.address_streams {
            return Err(Refusal::TooMany("watchers"));
        }
        streams.total += 1;
        streams.by_address.insert(address, own + 1);
        Ok(StreamPermit { limiters: self.clone(), address })
    }
}

/// One open stream, until it is dropped.
pub struct StreamPermit {
    limiters: Arc<Limiters>,
    address: Address,
}

impl Drop for StreamPermit {
    fn drop(&mut self) {
        let mut streams = self.limiters.streams.lock().unwrap_or_else(PoisonError::into_inner);
        streams.total -= 1;
        if let Some(own @ 2..) = streams.by_address.remove(&self.address) {
            streams.by_address.insert(self.address, own - 1);
        }
    }
}
