//! `Referee`: what every request shares, and what it does for each. It knows nothing of HTTP.

mod clues;
mod duels;
mod races;
mod uptime;

use std::sync::{Arc, atomic::AtomicI64};

use jiff::SignedDuration;
use tokio_util::sync::CancellationToken;

use self::clues::Clues;
use crate::{
    clock::Clock,
    feeds::Feeds,
    islands::{Island, Islands},
    options::{Games, Options},
    refusal::Error,
    store::{OpenError, Store},
    workers::Workers,
};

/// How many jobs may wait for each thread. Either queue is about four seconds of work at the worst.
const WAITING_REPLAYS: usize = 100;
const WAITING_PAINTINGS: usize = 16;
/// A course is set and stored this long before its day. No route gives it out until then.
const COURSE_LEAD: SignedDuration = SignedDuration::from_mins(10);

pub struct Referee {
    /// It is the database's, so the pages can tell two referees apart at one address.
    pub id: String,
    pub store: Store,
    pub clock: Clock,
    pub games: Games,
    pub feeds: Feeds,
    /// It is cancelled when the server is told to stop.
    pub stopping: CancellationToken,
    course_key: String,
    /// When this server last stored a heartbeat, in milliseconds since 1970, or 0 if its last try failed.
    last_beat: AtomicI64,
    islands: Islands,
    replayers: Workers,
    painters: Workers,
    clues: Clues,
}

impl Referee {
    pub async fn open(options: &Options) -> Result<Arc<Self>, OpenError> {
        let store = Store::open(&options.database).await?;
        let referee = Self {
            id: store.secret("id").await?,
            clock: Clock::new(options.tz.clone(), options.now),
            games: options.games,
            feeds: Feeds::new(store.clone()),
            stopping: CancellationToken::new(),
            course_key: store.secret("course_key").await?,
            last_beat: AtomicI64::new(0),
            islands: Islands::default(),
            replayers: Workers::new(WAITING_REPLAYS),
            painters: Workers::new(WAITING_PAINTINGS),
            clues: clues::empty_clues(),
            store,
        };
        referee.beat().await?;
        Ok(referee.into())
    }

    pub async fn today(&self) -> Result<Arc<Island>, Error> {
        self.islands.get(self.clock.day_at(self.clock.now())?).await
    }

    /// Makes whatever today still lacks and, near its end, tomorrow's course, so that no player has to wait for them.
    pub async fn prepare(&self) -> Result<(), Error> {
        let island = self.today().await?;
        self.course(&island).await?;
        let soon = self.clock.day_at(self.clock.now() + COURSE_LEAD)?;
        if soon != island.day && self.store.course(soon).await?.is_none() {
            self.load_or_set_course(Island::new(soon).into()).await?;
        }
        self.barriers(&island).await?;
        Ok(tokio::task::spawn_blocking(move || _ = island.relief()).await?)
    }
}
