//! Share codes: a seed and its parameters as short text that notices typing mistakes.
//!
//! `iso-1-` is followed by five-bit symbols: a preset's id, the seed, then the id and value of
//! each parameter that differs from the preset, and last a 20-bit CRC. A number takes four bits a
//! symbol, lowest first, with the fifth bit set on all but its last.
//!
//! A recipe has an id in place of a preset's, and its slots in place of parameters. Their values are signed, and
//! are stored doubled with the sign as the lowest bit. A recipe that is not built in is followed by `+` and its digest.

use std::fmt;

use super::{
    error::InputError,
    param::Param,
    params::{CODED_PRESETS, Params, Preset},
    pasted::{CODE_ALPHABET, CODE_PREFIX},
    seed::Seed,
};
use crate::{
    math::digest::Digest,
    recipe::{error::RecipeError, short::Text},
};

const VERSION: u32 = 1;
/// The id of every recipe that is not built in. Those of the built-in ones follow it.
const OWN_RECIPE: u32 = 15;
const CHECK_SYMBOLS: usize = 4;
/// x²⁰ + x³ + 1, which is primitive: any error within four neighbouring symbols is caught.
const POLYNOMIAL: u32 = 0x10_0009;

/// All that it takes to name a world. It prints as a share code, and parses from one.
///
/// ```
/// # use isoterra_core as isoterra;
/// use isoterra::{Code, Preset, Seed};
///
/// let code = Code::new(Seed(7), Preset::Alpine);
/// assert_eq!(code.to_string().to_uppercase().parse(), Ok(code));
/// ```
///
/// The code of an edited world prints with `+` and a digest of the edits, and that text is refused when it is read.
/// Its seed and its parameters, and a world that is made from them, are those from before the edits.
/// So it is with a recipe that is not built in: a world that is made from its code alone is a preset's, and has another code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Code {
    /// The world's seed.
    pub seed: Seed,
    /// The world's parameters.
    pub params: Params,
    /// The digest of the edits of the world that it names, which no code can hold.
    edits: Option<Digest>,
}

impl Code {
    /// The code of a seed in a preset or with parameters.
    pub fn new(seed: Seed, params: impl Into<Params>) -> Self {
        Self { seed, params: params.into(), edits: None }
    }

    /// The name of a world that has these edits, if it has any.
    pub(crate) fn with_edits_digest(self, digest: Option<Digest>) -> Self {
        Self { edits: digest, ..self }
    }
}

fn check(symbols: &[u8]) -> [u8; CHECK_SYMBOLS] {
    let mut crc = 0xf_ffff;
    for symbol in symbols {
        crc ^= u32::from(*symbol) << 15;
        for _ in 0..5 {
            crc = (crc << 1) ^ if crc & (1 << 19) == 0 { 0 } else { POLYNOMIAL };
        }
    }
    [15, 10, 5, 0].map(|shift| (crc >> shift) as u8 & 31)
}

fn push_number(symbols: &mut Vec<u8>, mut number: u32) {
    while number > 15 {
        symbols.push(number as u8 & 15 | 16);
        number >>= 4;
    }
    symbols.push(number as u8);
}

fn take_number(symbols: &mut impl Iterator<Item = u8>) -> Result<u32, InputError> {
    let mut number = 0;
    for (shift, symbol) in (0..32).step_by(4).zip(symbols) {
        number |= u32::from(symbol & 15) << shift;
        if symbol < 16 {
            return Ok(number);
        }
    }
    Err(InputError::MistypedCode)
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (id, changes): (u32, Vec<(u32, u32)>) = match self.params.recipe {
            Some(recipe) => {
                let id =
                    if let Text::BuiltIn(index, _) = recipe.text { OWN_RECIPE + 1 + index as u32 } else { OWN_RECIPE };
                (
                    id,
                    self.params
                        .slots()
                        .into_iter()
                        .map(|(slot, value)| (slot as u32, ((value << 1) ^ (value >> 31)) as u32))
                        .collect(),
                )
            }
            None => {
                let preset = self.params.nearest_preset();
                (preset as u32, self.params.changes_from(preset).map(|(param, value)| (param as u32, value)).collect())
            }
        };
        let mut symbols = Vec::new();
        for (first, second) in [(id, self.seed.0)].into_iter().chain(changes) {
            push_number(&mut symbols, first);
            push_number(&mut symbols, second);
        }
        symbols.extend(check(&symbols));
        let text: String = symbols.iter().map(|symbol| char::from(CODE_ALPHABET[usize::from(*symbol)])).collect();
        write!(f, "{CODE_PREFIX}{VERSION}-{text}")?;
        self.params.own_recipe().into_iter().chain(self.edits).try_for_each(|digest| write!(f, "+{digest}"))
    }
}

impl Code {
    /// Reads a share code that is in lower case and has nothing around it.
    #[doc(hidden)]
    pub fn decode(text: &str) -> Result<Self, InputError> {
        match Self::decode_name(text)? {
            code if code.params.own_recipe().is_some() => Err(RecipeError::NotInCode.into()),
            Self { edits: Some(_), .. } => Err(InputError::NameLacksEdits),
            code => Ok(code),
        }
    }

    /// Reads all that a code prints, even where no world can be made from that.
    #[doc(hidden)]
    pub fn decode_name(text: &str) -> Result<Self, InputError> {
        use InputError::{MistypedCode, NewerCode};
        let (version, body) =
            text.strip_prefix(CODE_PREFIX).and_then(|rest| rest.split_once('-')).ok_or(MistypedCode)?;
        match version.parse::<u32>() {
            Ok(VERSION) => {}
            Ok(later) if later > VERSION => return Err(NewerCode),
            _ => return Err(MistypedCode),
        }
        let mut parts = body.split('+');
        let body = parts.next().unwrap_or_default();
        let mut digests = parts.map(|digest| u64::from_str_radix(digest, 16).map(Digest).map_err(|_| MistypedCode));
        let symbols: Option<Vec<u8>> = body
            .bytes()
            .map(|byte| CODE_ALPHABET.iter().position(|each| *each == byte).map(|index| index as u8))
            .collect();
        let symbols = symbols.ok_or(MistypedCode)?;
        let (payload, _) =
            symbols.split_last_chunk().filter(|(payload, sum)| check(payload) == **sum).ok_or(MistypedCode)?;

        // The check passed, so an id or a value that we do not know was written by a later release.
        let mut rest = payload.iter().copied().peekable();
        let (id, seed, mut changes) = (take_number(&mut rest)?, Seed(take_number(&mut rest)?), Vec::new());
        while rest.peek().is_some() {
            changes.push((take_number(&mut rest)? as usize, take_number(&mut rest)?));
        }
        let params = if id < OWN_RECIPE {
            let preset = Preset::all().take(CODED_PRESETS).nth(id as usize).map(Preset::params);
            changes
                .into_iter()
                .fold(preset, |params, (index, value)| params?.with(Param::all().nth(index)?, value).ok())
        } else {
            let text = match id - OWN_RECIPE {
                0 => Err(digests.next().ok_or(RecipeError::NotInCode)??),
                number => Ok(number as usize - 1),
            };
            let signed = |(slot, value): (usize, u32)| (slot, (value >> 1) as i32 ^ -((value & 1) as i32));
            Params::with_slots(text, &changes.into_iter().map(signed).collect::<Vec<_>>())
        };
        let code = Self { seed, params: params.ok_or(NewerCode)?, edits: digests.next().transpose()? };
        if digests.next().is_none() { Ok(code) } else { Err(MistypedCode) }
    }
}
