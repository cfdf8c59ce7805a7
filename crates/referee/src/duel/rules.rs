//! The rules of a match, as functions from one match to the next. They read no clock and do no I/O.

use isoterra::{Day, World};
use jiff::{SignedDuration, Timestamp};

use super::{
    spot::Spot,
    state::{Bands, Duellist, Ending, Guess, Hint, Phase, Round, State},
};
use crate::{
    place::Place,
    player::Player,
    random::{Id, Random},
    refusal::Refusal,
};

const BANDS: Bands = Bands { hit: 100.0, hot: 250.0, warm: 600.0 };
const OUTS_PER_SIDE: u32 = 3;
/// The sides also swap after this many HITs, so that a seeker who never misses cannot make a match endless.
pub(super) const MOST_HITS_PER_SIDE: u32 = 7;
/// How long a match waits when no second player is kept waiting: for one to join, or in practice.
const PATIENCE: SignedDuration = SignedDuration::from_hours(1);

#[derive(Clone, Debug, PartialEq)]
pub struct Match {
    pub state: State,
    /// There is one while the phase is [`Phase::Seeking`].
    pub spot: Option<Spot>,
}

/// Whom a new match is against.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Opponent {
    /// The first who opens its link and joins.
    Anyone,
    Only(Id),
    /// The server hides, and the maker seeks alone.
    Server,
}

/// What a player asks for. A move with a `turn` is made only if that is still the match's.
#[derive(Clone, Copy, Debug)]
pub enum Move {
    Join,
    /// With no place, the server chooses one.
    Hide {
        turn: Option<u32>,
        place: Option<Place>,
    },
    Guess {
        turn: u32,
        place: Place,
    },
}

/// All that the rules need from outside.
pub struct Setting<'a> {
    pub now: Timestamp,
    /// How long a player has for a move.
    pub idle: SignedDuration,
    pub world: &'a World,
    pub random: &'a mut Random,
}

fn duellist(Player { id, name }: &Player) -> Duellist {
    Duellist { id: *id, name: name.clone(), hits: 0 }
}

impl Match {
    /// A match whose maker waits to hide first or, in practice, seeks at once.
    pub fn new(
        id: Id,
        day: Day,
        maker: &Player,
        opponent: Opponent,
        innings: u32,
        setting: &mut Setting,
    ) -> Result<Self, Refusal> {
        let practice = opponent == Opponent::Server;
        let state = State {
            id,
            day: day.to_string(),
            code: setting.world.code().to_string(),
            practice,
            phase: if practice { Phase::Hiding } else { Phase::Waiting },
            turn: 0,
            inning: 1,
            innings,
            players: vec![duellist(maker)],
            hider: (!practice).then_some(maker.id),
            seeker: practice.then_some(maker.id),
            tries: 0,
            hit: 0,
            out: 0,
            bands: BANDS,
            area: None,
            guesses: Vec::new(),
            rounds: Vec::new(),
            deadline: None,
            ending: None,
            winner: None,
            invited: if let Opponent::Only(guest) = opponent { Some(guest) } else { None },
            rematch: None,
        };
        Self { state, spot: None }.awaiting_next_move(setting)
    }

    /// The match after a player's move.
    pub fn play(mut self, player: &Player, request: Move, setting: &mut Setting) -> Result<Self, Refusal> {
        self.check(player.id, request, setting.now)?;
        match request {
            Move::Join => {
                self.state.players.push(duellist(player));
                (self.state.seeker, self.state.phase) = (Some(player.id), Phase::Hiding);
            }
            Move::Hide { place, .. } => self.hide(place, setting)?,
            Move::Guess { place, .. } => self.guess(place),
        }
        self.state.turn += 1;
        self.awaiting_next_move(setting)
    }

    /// The match after its deadline, if that has passed. The player who kept the other waiting loses.
    pub fn time_out(mut self, now: Timestamp) -> Option<Self> {
        self.state.deadline.filter(|deadline| *deadline <= now)?;
        let (ending, winner) = match self.state.phase {
            Phase::Waiting => (Ending::Unanswered, None),
            Phase::Hiding => (Ending::Idle, self.state.seeker),
            Phase::Seeking => (Ending::Idle, self.state.hider),
            Phase::Over => return None,
        };
        self.end_round();
        self.end(ending, winner);
        self.state.turn += 1;
        Some(self)
    }

    /// Whom a player would meet in this match's rematch.
    pub fn opponent_in_rematch(&self, player: Id) -> Result<Opponent, Refusal> {
        match (&self.state.players[..], self.state.phase) {
            ([own, other] | [other, own], Phase::Over) if own.id == player => Ok(Opponent::Only(other.id)),
            ([_, _], Phase::Over) => Err(Refusal::WrongRole("you have only watched this match")),
            _ => Err(Refusal::WrongMoment("a rematch follows a duel between two players that is over")),
        }
    }

    pub fn with_rematch(mut self, rematch: Id) -> Self {
        self.state.rematch = Some(rematch);
        self.state.turn += 1;
        self
    }

    /// Checks the role and the moment. The turn comes before the side, so that the repeat of a guess that
    /// swapped the sides is told that it is a repeat.
    pub fn check(&self, player: Id, request: Move, now: Timestamp) -> Result<(), Refusal> {
        use Refusal::{StaleTurn, WrongMoment, WrongRole};
        let state = &self.state;
        let require = |holds: bool, refusal: Refusal| holds.then_some(()).ok_or(refusal);
        let is_current = |turn: Option<u32>| require(turn.is_none_or(|turn| turn == state.turn), StaleTurn);
        let is_in_play = state.deadline.is_some_and(|deadline| now < deadline);
        let is_in = |phase: Phase, reason| {
            require(is_in_play, WrongMoment("the match is over"))?;
            require(state.phase == phase, WrongMoment(reason))
        };
        let is_duellist = state.players.iter().any(|duellist| duellist.id == player);
        match request {
            Move::Join => {
                is_in(Phase::Waiting, "the match has all its players")?;
                require(!is_duellist, WrongRole("you cannot join your own match"))?;
                require(
                    state.invited.is_none_or(|guest| guest == player),
                    WrongRole("this rematch is for another player"),
                )
            }
            Move::Hide { .. } | Move::Guess { .. } if !is_duellist => Err(WrongRole("you are watching this match")),
            Move::Hide { turn, .. } => {
                is_current(turn)?;
                require(state.hider == Some(player), WrongRole("only the hider may hide"))?;
                is_in(Phase::Hiding, "it is not the time to hide")
            }
            Move::Guess { turn, .. } => {
                is_current(Some(turn))?;
                require(state.seeker == Some(player), WrongRole("only the seeker may guess"))?;
                is_in(Phase::Seeking, "no spot is hidden yet")
            }
        }
    }

    /// Hides for the server if it is its move, and starts the clock of the next.
    fn awaiting_next_move(mut self, setting: &mut Setting) -> Result<Self, Refusal> {
        if self.state.practice && self.state.phase == Phase::Hiding {
            self.hide(None, setting)?;
        }
        let allowed = if self.state.players.len() == 2 { setting.idle } else { PATIENCE };
        self.state.deadline = (self.state.phase != Phase::Over).then(|| setting.now + allowed);
        Ok(self)
    }

    fn hide(&mut self, place: Option<Place>, Setting { world, random, .. }: &mut Setting) -> Result<(), Refusal> {
        let spot = match place {
            Some(place) => Spot::at(world, place)?,
            None => Spot::anywhere(world, random)?,
        };
        (self.state.area, self.state.phase) = (Some(spot.search_area(world, random)), Phase::Seeking);
        self.spot = Some(spot);
        Ok(())
    }

    fn guess(&mut self, place: Place) {
        let state = &mut self.state;
        let hint = self.spot.as_ref().map_or(Hint::Cold, |spot| spot.hint(place, state.bands));
        state.guesses.push(Guess { x: place.x, y: place.y, hint });
        state.tries += 1;
        if hint == Hint::Hit {
            state.hit += 1;
            state.players.iter_mut().filter(|it| Some(it.id) == state.seeker).for_each(|seeker| seeker.hits += 1);
        } else {
            state.out += 1;
        }
        let side_is_over = state.out == OUTS_PER_SIDE || state.tries - state.out == MOST_HITS_PER_SIDE;
        if hint == Hint::Hit || side_is_over {
            self.end_round();
        }
        if side_is_over {
            self.end_side();
        }
    }

    /// Shows everyone the spot, if there is one.
    fn end_round(&mut self) {
        let state = &mut self.state;
        if let (Some(spot), Some(seeker)) = (self.spot.take(), state.seeker) {
            let guesses = std::mem::take(&mut state.guesses);
            state.rounds.push(Round { seeker, spot: spot.reveal(), guesses, tries: state.tries, out: state.out });
            (state.area, state.phase) = (None, Phase::Hiding);
        }
    }

    /// Swaps the sides, or ends the match. The maker seeks last in each inning.
    fn end_side(&mut self) {
        let state = &mut self.state;
        let inning_is_over = state.seeker == Some(state.players[0].id);
        if inning_is_over && state.inning == state.innings {
            let (ending, winner) = outcome(state);
            return self.end(ending, winner);
        }
        state.inning += u32::from(inning_is_over);
        if !state.practice {
            (state.hider, state.seeker) = (state.seeker, state.hider);
        }
        (state.tries, state.out) = (0, 0);
        state.hit = state.players.iter().find(|it| Some(it.id) == state.seeker).map_or(0, |seeker| seeker.hits);
    }

    fn end(&mut self, ending: Ending, winner: Option<Id>) {
        let state = &mut self.state;
        (state.phase, state.ending, state.winner, state.deadline) = (Phase::Over, Some(ending), winner, None);
    }
}

/// How a match that was played to the end comes out. If even the distances are level, the guest wins.
fn outcome(state: &State) -> (Ending, Option<Id>) {
    let [maker, guest] = &state.players[..] else { return (Ending::Played, None) };
    let (ending, maker_wins) = if maker.hits == guest.hits {
        (Ending::Nearer, mean_distance(state, maker.id) < mean_distance(state, guest.id))
    } else {
        (Ending::Played, maker.hits > guest.hits)
    };
    (ending, Some(if maker_wins { maker.id } else { guest.id }))
}

/// How far a player's guesses were from their spots, on average.
fn mean_distance(state: &State, seeker: Id) -> f64 {
    let rounds = state.rounds.iter().filter(|round| round.seeker == seeker);
    let distances: Vec<f64> = rounds
        .flat_map(|round| round.guesses.iter().map(|&Guess { x, y, .. }| round.spot.distance(Place { x, y })))
        .collect();
    distances.iter().sum::<f64>() / distances.len() as f64
}
