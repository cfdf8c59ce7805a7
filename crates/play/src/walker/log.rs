//! `WalkLog`: the inputs of a walk, and their stored form, which `docs/ground.md` lays out.

use isoterra_core::{Code, Digest, InputError, Position, World};

use super::{person::Walker, stride::Stride};
use crate::ground::surface::Ground;

const MAGIC: &[u8] = b"isow";
/// Both versions are laid out alike. In the first, the walker takes no detours.
const VERSION: u8 = 2;
/// The most repeats that one word stands for.
const MOST_REPEATS: u32 = (u16::MAX - Stride::COUNT) as u32 + 1;

/// A world, a start and the stride of each step: all that it takes to repeat a walk anywhere.
///
/// ```
/// # mod isoterra { pub use {isoterra_core::*, isoterra_play::*}; }
/// use isoterra::{Ground, Stride, WalkLog, Walker, World};
///
/// let world = World::default();
/// let start = world.spawn().expect("an island has walkable land");
/// let mut walker = Walker::new(&Ground::for_walkers(&world), start)?;
/// let mut log = WalkLog::new(&world, start);
/// for step in 0..600 {
///     let stride = Stride::new(step / 200 * 45, 100)?;
///     walker.step(stride);
///     log.push(stride)?;
/// }
/// let sent = log.to_bytes();
/// assert!(sent.len() < 50);
///
/// // A server needs nothing but the bytes.
/// let log = WalkLog::from_bytes(&sent)?;
/// let replayed = log.replay(&Ground::for_walkers(&log.code().into()))?;
/// assert_eq!(replayed.feet(), walker.feet());
/// # Ok::<(), isoterra::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct WalkLog {
    version: u8,
    code: Code,
    start: Position,
    /// Each stride differs from the one before, and has the number of steps that it lasts.
    runs: Vec<(Stride, u32)>,
    steps: u32,
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    (Digest::of_bytes(bytes).0 as u32).to_le_bytes()
}

impl WalkLog {
    /// The most steps in a log: 24 hours.
    pub const MAX_STEPS: u32 = 24 * 3600 * Walker::STEPS_PER_SECOND;

    /// The empty log of a walker that was made with this `start`.
    pub fn new(world: &World, start: Position) -> Self {
        Self { version: VERSION, code: world.code(), start, runs: Vec::new(), steps: 0 }
    }

    /// Adds one step, unless the log is full.
    pub fn push(&mut self, stride: Stride) -> Result<(), InputError> {
        self.extend(stride, 1)
    }

    fn extend(&mut self, stride: Stride, steps: u32) -> Result<(), InputError> {
        if self.steps + steps > Self::MAX_STEPS {
            return Err(InputError::LogTooLong);
        }
        self.steps += steps;
        match self.runs.last_mut() {
            Some((last, count)) if *last == stride => *count += steps,
            _ => self.runs.push((stride, steps)),
        }
        Ok(())
    }

    /// The code of the world that was walked in.
    pub fn code(&self) -> Code {
        self.code
    }

    /// The [`WorldFile::name`](isoterra_core::WorldFile::name) of that world. A log names edits and a recipe, but does not hold them.
    pub fn world_name(&self) -> String {
        self.code.to_string()
    }

    /// The version of its format, and of the rules that its walker follows. New logs have 2.
    pub fn version(&self) -> u8 {
        self.version
    }

    /// Where the walker was asked to start.
    pub fn start(&self) -> Position {
        self.start
    }

    /// How many steps it holds.
    pub fn steps(&self) -> u32 {
        self.steps
    }

    /// The stride of each step.
    pub fn strides(&self) -> impl Iterator<Item = Stride> {
        self.runs.iter().flat_map(|&(stride, count)| std::iter::repeat_n(stride, count as usize))
    }

    /// The walker before its first step, on [`Ground::for_walkers`] of the log's own world. That of a log of
    /// version 1 keeps to that version's rules.
    pub fn walker(&self, ground: &Ground) -> Result<Walker, InputError> {
        if ground.world().code() != self.code {
            return Err(InputError::log_of_other_world(self.world_name()));
        }
        let mut walker = Walker::new(ground, self.start)?;
        walker.takes_detours = self.version > 1;
        Ok(walker)
    }

    /// The walker after its last step.
    pub fn replay(&self, ground: &Ground) -> Result<Walker, InputError> {
        let mut walker = self.walker(ground)?;
        self.strides().for_each(|stride| _ = walker.step(stride));
        Ok(walker)
    }

    /// Its stored form, which takes two bytes for each change of stride, and two more if that stride is held.
    pub fn to_bytes(&self) -> Vec<u8> {
        let name = self.world_name();
        let start = [self.start.x, self.start.y];
        let mut bytes =
            [MAGIC, &[self.version, name.len() as u8], name.as_bytes(), bytemuck::bytes_of(&start)].concat();
        for &(stride, count) in &self.runs {
            bytes.extend(stride.number().to_le_bytes());
            let mut left = count - 1;
            while left > 0 {
                let repeats = left.min(MOST_REPEATS);
                bytes.extend((Stride::COUNT + (repeats - 1) as u16).to_le_bytes());
                left -= repeats;
            }
        }
        bytes.extend(checksum(&bytes));
        bytes
    }

    /// Reads the stored form. It refuses one that is damaged, too long, or from a newer release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, InputError> {
        use InputError::{DamagedLog, LogTooLong, NewerLog};
        /// The bytes of a full log whose stride changes at every step, with room for any header.
        const MOST_BYTES: usize = 2 * WalkLog::MAX_STEPS as usize + 300;
        let version = match bytes.strip_prefix(MAGIC) {
            Some([1..=VERSION, ..]) if bytes.len() > MOST_BYTES => return Err(LogTooLong),
            Some([version @ 1..=VERSION, ..]) => *version,
            Some([version, ..]) if *version > VERSION => return Err(NewerLog),
            _ => return Err(DamagedLog),
        };
        let (name, start, words) = fields(bytes).ok_or(DamagedLog)?;
        let mut log = Self { version, code: Code::decode_name(name)?, start, runs: Vec::new(), steps: 0 };
        for word in words.iter().copied().map(u16::from_le_bytes) {
            match (Stride::from_number(word), log.runs.last()) {
                (Some(stride), _) => log.push(stride)?,
                (None, Some(&(last, _))) => log.extend(last, u32::from(word - Stride::COUNT) + 1)?,
                (None, None) => return Err(DamagedLog),
            }
        }
        Ok(log)
    }
}

/// The world's name, the start and the words of a log, if its checksum is right.
fn fields(bytes: &[u8]) -> Option<(&str, Position, &[[u8; 2]])> {
    let (body, _) = bytes.split_last_chunk().filter(|(body, sum)| checksum(body) == **sum)?;
    let (length, rest) = body.get(MAGIC.len() + 1..)?.split_first()?;
    let (code, rest) = rest.split_at_checked((*length).into())?;
    let (start, rest) = rest.split_first_chunk::<8>()?;
    let ([x, y], (words, odd_byte)) = (bytemuck::cast(*start), rest.as_chunks());
    odd_byte.is_empty().then_some((str::from_utf8(code).ok()?, Position { x, y }, words))
}
