//! Runs the duels.

use std::sync::Arc;

use axum::body::Bytes;

use super::Referee;
use crate::{
    duel::{Match, Move, Opponent, Setting, State},
    islands::Island,
    panorama,
    player::Player,
    random::{self, Id, Random},
    refusal::{Error, Refusal},
};

impl Referee {
    fn setting<'a>(&self, island: &'a Island, random: &'a mut Random) -> Setting<'a> {
        Setting { now: self.clock.now(), idle: self.games.idle(), world: &island.world, random }
    }

    pub async fn make_match(&self, maker: &Player, opponent: Opponent) -> Result<State, Error> {
        let (island, mut random) = (self.today().await?, Random::fresh());
        let mut setting = self.setting(&island, &mut random);
        let game = Match::new(random::id(), island.day, maker, opponent, self.games.innings, &mut setting)?;
        self.store.add_match(&game, maker.id, setting.now).await?;
        tracing::info!(id = game.state.id, maker = maker.id, ?opponent, "a match is made");
        Ok(game.state)
    }

    /// The rematch of a duel that is over. The first of its players to ask makes it, and only the other may join.
    pub async fn rematch(&self, id: Id, player: &Player) -> Result<State, Error> {
        loop {
            let game = self.store.load_match(id).await?;
            let opponent = game.opponent_in_rematch(player.id)?;
            if let Some(rematch) = game.state.rematch {
                return Ok(self.store.load_match(rematch).await?.state);
            }
            let rematch = self.make_match(player, opponent).await?;
            if self.store.advance_match(&game.with_rematch(rematch.id), self.clock.now()).await? {
                self.feeds.wake(id);
                return Ok(rematch);
            }
            self.store.remove_match(rematch.id).await?;
        }
    }

    /// Makes a move, and returns once it is stored. Of two moves at once, the later is judged after the earlier.
    pub async fn play(self: Arc<Self>, id: Id, player: Player, request: Move) -> Result<State, Error> {
        // In a task of its own, a move that is stored reaches the watchers even if its sender hangs up.
        let task = tokio::spawn(async move {
            self.ensure_heartbeat().await?;
            loop {
                let game = self.store.load_match(id).await?;
                // A move in a match of long ago is refused before that day's island is made for it.
                game.check(player.id, request, self.clock.now())?;
                let island = self.islands.get(game.state.day.parse()?).await?;
                let game = game.play(&player, request, &mut self.setting(&island, &mut Random::fresh()))?;
                if self.advance(&game).await? {
                    return Ok(game.state);
                }
            }
        });
        task.await?
    }

    /// Ends the matches whose deadlines have passed while a server was up.
    pub async fn time_out_matches(&self) -> Result<(), Error> {
        let now = self.clock.now();
        self.beat().await?;
        for id in self.store.overdue_matches(now).await? {
            if let Some(game) = self.store.load_match(id).await?.time_out(now) {
                self.advance(&game).await?;
            }
        }
        Ok(())
    }

    /// Stores a match's next turn and wakes its watchers, unless another request has got there first.
    async fn advance(&self, game: &Match) -> Result<bool, Error> {
        let is_stored = self.store.advance_match(game, self.clock.now()).await?;
        self.feeds.wake(game.state.id);
        if let Some(ending) = game.state.ending.filter(|_| is_stored) {
            tracing::info!(id = game.state.id, ?ending, "a match is over");
        }
        Ok(is_stored)
    }

    /// The view from a match's hidden spot, as a PNG. `may_paint` is asked only if it has to be painted.
    pub async fn clue(&self, id: Id, may_paint: impl FnOnce() -> Result<(), Refusal>) -> Result<Bytes, Error> {
        let Match { state, spot } = self.store.load_match(id).await?;
        let spot = spot.ok_or(Refusal::WrongMoment("no spot is hidden now"))?;
        let paint = async {
            may_paint()?;
            let island = self.islands.get(state.day.parse()?).await?;
            let png = self.painters.run(move || panorama::paint(&island.world, island.relief(), &spot)).await??;
            Ok(Bytes::from(png.into_boxed_slice()))
        };
        self.clues.get_or_insert_async(&(id, state.rounds.len()), paint).await
    }
}
