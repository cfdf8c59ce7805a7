use std::sync::LazyLock;

use isoterra::{Day, World};
use jiff::{SignedDuration, Timestamp};

use super::{
    Match, Move, Setting, Spot,
    rules::MOST_HITS_PER_SIDE,
    spot::{LAND_WANTED, land_share},
    state::{Ending, Hint, Phase},
};
use crate::{place::Place, player::Player, random::Random, refusal::Refusal};

const MAKER: i64 = 1;
const GUEST: i64 = 2;
const IDLE: SignedDuration = SignedDuration::from_secs(60);
static WORLD: LazyLock<World> = LazyLock::new(World::default);

fn with_setting<T>(now: Timestamp, act: impl FnOnce(&mut Setting) -> T) -> T {
    act(&mut Setting { now, idle: IDLE, world: &WORLD, random: &mut Random::keyed("key", "") })
}

fn play(game: &Match, id: i64, request: Move) -> Result<Match, Refusal> {
    let player = Player { id, name: id.to_string() };
    with_setting(Timestamp::UNIX_EPOCH, |setting| game.clone().play(&player, request, setting))
}

fn new_match(practice: bool, innings: u32) -> Match {
    let (maker, day) = (Player { id: MAKER, name: "maker".into() }, Day::new(2027, 1, 1).unwrap());
    let opponent = if practice { super::Opponent::Server } else { super::Opponent::Anyone };
    with_setting(Timestamp::UNIX_EPOCH, |setting| Match::new(7, day, &maker, opponent, innings, setting)).unwrap()
}

fn joined(innings: u32) -> Match {
    play(&new_match(false, innings), GUEST, Move::Join).unwrap()
}

/// Makes guesses that are so many metres from the spot, and hides whenever that is due.
fn guess(mut game: Match, distances: &[f64]) -> Match {
    for metres in distances {
        if game.state.phase == Phase::Hiding {
            game = play(&game, game.state.hider.unwrap(), Move::Hide { turn: None, place: None }).unwrap();
        }
        let place = game.spot.clone().unwrap().reveal().moved(*metres, 0.0);
        game = play(&game, game.state.seeker.unwrap(), Move::Guess { turn: game.state.turn, place }).unwrap();
    }
    game
}

fn counts(Match { state, .. }: &Match) -> (Phase, Option<i64>, [u32; 3]) {
    (state.phase, state.seeker, [state.tries, state.hit, state.out])
}

#[test]
fn outs_outlast_a_hit_and_hits_outlast_a_swap() {
    let game = guess(joined(2), &[900.0, 0.0]);
    assert_eq!(counts(&game), (Phase::Hiding, Some(GUEST), [2, 1, 1]));
    let game = guess(game, &[900.0]);
    assert_eq!(counts(&game), (Phase::Seeking, Some(GUEST), [3, 1, 2]));
    let game = guess(game, &[900.0]);
    assert_eq!((counts(&game), game.state.inning), ((Phase::Hiding, Some(MAKER), [0, 0, 0]), 1));
    let game = guess(game, &[900.0; 3]);
    assert_eq!((counts(&game), game.state.inning), ((Phase::Hiding, Some(GUEST), [0, 1, 0]), 2));
    let state = guess(game, &[900.0; 6]).state;
    assert_eq!((state.phase, state.ending, state.winner), (Phase::Over, Some(Ending::Played), Some(GUEST)));
}

#[test]
fn each_band_holds_its_edge() {
    let bands = joined(1).state.bands;
    let edges =
        [(bands.hit, Hint::Hit, Hint::Hot), (bands.hot, Hint::Hot, Hint::Warm), (bands.warm, Hint::Warm, Hint::Cold)];
    for (metres, inside, outside) in edges {
        let hint = |x| Spot::from_centimetres([0, 0]).hint(Place { x, y: 0.0 }, bands);
        assert_eq!((hint(metres), hint(metres + 0.01)), (inside, outside));
    }
}

#[test]
fn level_hits_go_to_the_nearer_guesses() {
    for (guest, maker, winner) in [(500.0, 900.0, GUEST), (900.0, 500.0, MAKER)] {
        let state = guess(joined(1), &[guest, guest, guest, maker, maker, maker]).state;
        assert_eq!((state.ending, state.winner), (Some(Ending::Nearer), Some(winner)));
    }
}

#[test]
fn a_seeker_who_never_misses_still_swaps() {
    let game = guess(joined(1), &[0.0; MOST_HITS_PER_SIDE as usize]);
    assert_eq!((game.state.seeker, game.state.players[1].hits), (Some(MAKER), MOST_HITS_PER_SIDE));
}

#[test]
fn in_practice_the_server_hides_at_once_and_nobody_can_join() {
    let game = new_match(true, 2);
    assert!(matches!(play(&game, GUEST, Move::Join), Err(Refusal::WrongMoment(_))));
    assert!(matches!(play(&game, MAKER, Move::Hide { turn: None, place: None }), Err(Refusal::WrongRole(_))));
    let game = guess(game, &[0.0, 900.0, 900.0, 900.0]);
    assert_eq!((counts(&game), game.state.inning), ((Phase::Seeking, Some(MAKER), [0, 1, 0]), 2));
    let state = guess(game, &[900.0; 3]).state;
    assert_eq!((state.phase, state.winner, state.rounds.len()), (Phase::Over, None, 3));
}

#[test]
fn whoever_keeps_the_other_waiting_loses_at_the_deadline() {
    let cases = [
        (new_match(false, 1), Ending::Unanswered, None),
        (joined(1), Ending::Idle, Some(GUEST)),
        (guess(joined(1), &[900.0]), Ending::Idle, Some(MAKER)),
    ];
    for (game, ending, winner) in cases {
        let deadline = game.state.deadline.unwrap();
        assert_eq!(game.clone().time_out(deadline - SignedDuration::from_millis(1)), None);
        let over = game.clone().time_out(deadline).unwrap();
        assert_eq!((over.state.ending, over.state.winner, &over.spot), (Some(ending), winner, &None));
        assert_eq!(over.state.rounds.len(), usize::from(game.spot.is_some()));

        // No move is taken in the moment before the time-out is stored.
        let moves = [(GUEST, Move::Join), (MAKER, Move::Hide { turn: None, place: None })];
        for (id, request) in
            moves.into_iter().chain([(GUEST, Move::Guess { turn: 3, place: Place { x: 0.0, y: 0.0 } })])
        {
            let player = Player { id, name: String::new() };
            assert!(with_setting(deadline, |setting| game.clone().play(&player, request, setting)).is_err());
        }
    }
}

#[test]
fn the_spot_is_as_likely_in_one_part_of_its_area_as_in_another() {
    let (spot, mut random, mut parts) = (Spot::from_centimetres([0, 0]), Random::keyed("key", ""), [[0; 4]; 4]);
    for _ in 0..3200 {
        let area = spot.any_area(&mut random);
        // Four rings of equal area, each in four quarters.
        let ring = (4.0 * (area.x.hypot(area.y) / area.radius).powi(2)) as usize;
        parts[ring][usize::from(area.x < 0.0) + 2 * usize::from(area.y < 0.0)] += 1;
    }
    assert!(parts.as_flattened().iter().all(|count| (150..250).contains(count)), "{parts:?}");
}

#[test]
fn a_match_does_not_print_its_spot() {
    let game = Match { spot: Some(Spot::from_centimetres([123_456, -654_321])), ..joined(1) };
    assert!(!["1234", "6543"].iter().any(|digits| format!("{game:?}").contains(digits)));
}

#[test]
fn the_area_of_a_spot_on_the_shore_is_not_nearly_all_sea() {
    let mut from_the_sea = (0..8192).rev().map(|x| Place { x: x.into(), y: 0.0 });
    let (spot, mut random) = (from_the_sea.find_map(|it| Spot::at(&WORLD, it).ok()).unwrap(), Random::keyed("key", ""));
    assert!((0..40).any(|_| land_share(&WORLD, spot.any_area(&mut random)) < 0.15));
    assert!((0..40).all(|_| land_share(&WORLD, spot.search_area(&WORLD, &mut random)) > LAND_WANTED - 0.15));
}
