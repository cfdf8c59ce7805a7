//! A game server's loop, with no GPU: it checks a player's moves, and then a shot.
//!
//!     cargo run --example game_server --no-default-features
//!
//! A client sends only what its player pressed, and where it thinks that leads. The server steps a
//! walker of its own. Both get the same integers, so there is no tolerance for a cheat to hide in.

use std::error::Error;

use isoterra::{Ground, InputError, Point, Position, Stride, Walker, World};

/// A client may run this many steps ahead of the server's clock, since packets arrive in bursts.
const MOST_STEPS_AHEAD: u32 = 10;
const RIFLE_METRES: f64 = 400.0;

enum Message {
    /// Some steps, and where the client's own walker stands after them.
    Move { strides: Vec<Stride>, claimed: Position },
    /// A shot that the client says has hit a target.
    Shoot { target: Point },
}

/// What the server knows of one player.
struct Player {
    walker: Walker,
    steps_taken: u32,
}

impl Player {
    /// `clock` counts the steps since the match began. A message that is refused changes nothing.
    fn receive(&mut self, message: &Message, clock: u32) -> Result<(), Box<dyn Error>> {
        match message {
            Message::Move { strides, claimed } => {
                if self.steps_taken as usize + strides.len() > (clock + MOST_STEPS_AHEAD) as usize {
                    return Err("more steps than there has been time for".into());
                }
                let mut walker = self.walker.clone();
                strides.iter().for_each(|stride| _ = walker.step(*stride));
                if walker.position() != *claimed {
                    return Err("those steps lead somewhere else".into());
                }
                *self = Self { walker, steps_taken: self.steps_taken + strides.len() as u32 };
            }
            Message::Shoot { target } => {
                let (ground, eye) = (self.walker.ground(), self.walker.eye());
                let ([x, y, _], [to_x, to_y, _]) = [eye, *target].map(|it| ground.world().point_metres(it)).into();
                // The range goes first, so that no client can make the server cast a long ray.
                if (to_x - x).powi(2) + (to_y - y).powi(2) > RIFLE_METRES.powi(2) {
                    return Err("out of range".into());
                }
                if !ground.line_of_sight(eye, *target)? {
                    return Err("the ground is in the way".into());
                }
            }
        }
        Ok(())
    }
}

/// What clients send, each with its name and the server's clock when it arrives. `walker` is the client's own.
fn messages(mut walker: Walker) -> Result<Vec<(&'static str, u32, Message)>, InputError> {
    let second = vec![Stride::new(90, 100)?; Walker::STEPS_PER_SECOND as usize];
    let run = |walker: &mut Walker, seconds: usize, extra_east: i32| {
        let strides = second.repeat(seconds);
        strides.iter().for_each(|stride| _ = walker.step(*stride));
        Message::Move { strides, claimed: Position { x: walker.position().x + extra_east, ..walker.position() } }
    };
    let honest = run(&mut walker, 1, 0);
    let (too_far, too_soon) = (run(&mut walker.clone(), 1, 1), run(&mut walker.clone(), 3, 0));

    // Other players stand around, some in the open and some behind a hill.
    let (ground, world) = (walker.ground(), walker.ground().world());
    let [x, y, _] = world.point_metres(walker.feet());
    let around = (-6..=6).flat_map(|east| (-6..=6).map(move |south| (f64::from(east), f64::from(south))));
    let others = around.filter_map(|(east, south)| world.position(x + 40.0 * east, y + 40.0 * south).ok());
    let heads: Vec<Point> = others.filter_map(|at| Walker::new(ground, at).ok()).map(|other| other.eye()).collect();
    let shots =
        [("a shot in the open", true), ("a shot through a hill", false)].into_iter().filter_map(|(name, seen)| {
            let target = *heads.iter().find(|head| ground.line_of_sight(walker.eye(), **head) == Ok(seen))?;
            Some((name, 40, Message::Shoot { target }))
        });
    let moves = [("a second's run", 20, honest), ("a run 8 mm too long", 40, too_far), ("a sped-up run", 40, too_soon)];
    Ok(moves.into_iter().chain(shots).collect())
}

/// The server's loop. It returns a line on each message.
fn serve() -> Result<Vec<String>, Box<dyn Error>> {
    let world = World::default();
    let spawn = world.spawn().ok_or("this world has no place to start")?;
    // One ground serves every player, on any thread. The client has its own.
    let ground = Ground::for_walkers(&world);
    let mut player = Player { walker: Walker::new(&ground, spawn)?, steps_taken: 0 };

    let mut verdicts = Vec::new();
    for (name, clock, message) in messages(Walker::new(&Ground::for_walkers(&world), spawn)?)? {
        verdicts.push(match player.receive(&message, clock) {
            Ok(()) => format!("{name}: accepted"),
            Err(reason) => format!("{name}: refused, {reason}"),
        });
    }
    Ok(verdicts)
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{}", serve()?.join("\n"));
    Ok(())
}

#[test]
fn honest_play_is_accepted_and_each_cheat_is_refused() {
    let expected = [
        "a second's run: accepted",
        "a run 8 mm too long: refused, those steps lead somewhere else",
        "a sped-up run: refused, more steps than there has been time for",
        "a shot in the open: accepted",
        "a shot through a hill: refused, the ground is in the way",
    ];
    assert_eq!(serve().unwrap(), expected);
}
