//! What everyone may know about a match. It is sent whole, and stored as it is sent.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{place::Place, random::Id};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// For a second player.
    Waiting,
    Hiding,
    Seeking,
    Over,
}

/// How near a guess was. Exact distances would give the spot away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Hint {
    Hit,
    Hot,
    Warm,
    Cold,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// Every inning was played, and one player has more HITs or was alone.
    Played,
    /// The HITs were level, so the player whose guesses were nearer on average has won.
    Nearer,
    /// A player made no move in time.
    Idle,
    /// Nobody took up the invitation.
    Unanswered,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Duellist {
    #[schema(value_type = i64)]
    pub id: Id,
    pub name: String,
    pub hits: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Guess {
    pub x: f64,
    pub y: f64,
    pub hint: Hint,
}

/// A circle that holds the spot, which is no more likely to be at its middle than at its edge.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Area {
    pub x: f64,
    pub y: f64,
    pub radius: f64,
}

/// A search that is over, so its spot is no longer a secret.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Round {
    #[schema(value_type = i64)]
    pub seeker: Id,
    pub spot: Place,
    pub guesses: Vec<Guess>,
    /// The seeker's counts when it ended, before any swap of sides.
    #[serde(default, rename = "try")]
    pub tries: u32,
    #[serde(default)]
    pub out: u32,
}

/// The greatest distance in metres at which a guess gets each hint. Any further is `cold`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Bands {
    pub hit: f64,
    pub hot: f64,
    pub warm: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct State {
    #[schema(value_type = i64)]
    pub id: Id,
    /// The day on which it was made, and the share code of that day's island.
    pub day: String,
    pub code: String,
    /// Whether one player seeks alone, and the server hides.
    pub practice: bool,
    pub phase: Phase,
    /// It grows by one with each change.
    pub turn: u32,
    pub inning: u32,
    pub innings: u32,
    /// The maker, and then the player who joined.
    pub players: Vec<Duellist>,
    #[schema(value_type = Option<i64>, required)]
    pub hider: Option<Id>,
    #[schema(value_type = Option<i64>, required)]
    pub seeker: Option<Id>,
    /// The seeker's guesses since the sides last swapped.
    #[serde(rename = "try")]
    pub tries: u32,
    /// The seeker's HITs in the whole match.
    pub hit: u32,
    /// The seeker's misses since the sides last swapped.
    pub out: u32,
    pub bands: Bands,
    /// Where to look, while there is a spot.
    #[schema(required)]
    pub area: Option<Area>,
    /// The guesses at the spot that is hidden now.
    pub guesses: Vec<Guess>,
    pub rounds: Vec<Round>,
    /// When the player whose move it is runs out of time. An outage puts it off, within the same turn.
    #[schema(value_type = Option<String>, format = DateTime, required)]
    pub deadline: Option<Timestamp>,
    #[schema(required)]
    pub ending: Option<Ending>,
    #[schema(value_type = Option<i64>, required)]
    pub winner: Option<Id>,
    /// The only player who may join, if this is a rematch.
    #[schema(value_type = Option<i64>, required)]
    pub invited: Option<Id>,
    /// The match that follows it, once one of its players has asked for one.
    #[schema(value_type = Option<i64>, required)]
    pub rematch: Option<Id>,
}
