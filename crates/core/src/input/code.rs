//! Share codes: a seed and its parameters as short text that notices typing mistakes.
//!
//! `iso-1-` is followed by five-bit symbols: a preset's id, the seed, then the id and value of
//! each parameter that differs from the preset, and last a 20-bit CRC. A number takes four bits a
//! symbol, lowest first, with the fifth bit set on all but its last.

use std::fmt;

use super::{
    error::InputError,
    param::Param,
    params::{CODED_PRESETS, Params, Preset},
    pasted::{CODE_ALPHABET, CODE_PREFIX},
    seed::Seed,
};
use crate::math::digest::Digest;

const VERSION: u32 = 1;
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
    #[doc(hidden)]
    pub fn with_edits_digest(self, digest: Option<Digest>) -> Self {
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
        let preset = self.params.nearest_preset();
        let mut symbols = Vec::new();
        push_number(&mut symbols, preset as u32);
        push_number(&mut symbols, self.seed.0);
        for (param, value) in self.params.changes_from(preset) {
            push_number(&mut symbols, param as u32);
            push_number(&mut symbols, value);
        }
        symbols.extend(check(&symbols));
        let text: String = symbols.iter().map(|symbol| char::from(CODE_ALPHABET[usize::from(*symbol)])).collect();
        write!(f, "{CODE_PREFIX}{VERSION}-{text}")?;
        self.edits.map_or(Ok(()), |digest| write!(f, "+{digest}"))
    }
}

impl Code {
    /// Reads a share code that is in lower case and has nothing around it.
    #[doc(hidden)]
    pub fn decode(text: &str) -> Result<Self, InputError> {
        use InputError::{MistypedCode, NewerCode};
        let (version, body) =
            text.strip_prefix(CODE_PREFIX).and_then(|rest| rest.split_once('-')).ok_or(MistypedCode)?;
        match version.parse::<u32>() {
            Ok(VERSION) => {}
            Ok(later) if later > VERSION => return Err(NewerCode),
            _ => return Err(MistypedCode),
        }
        if body.split_once('+').is_some_and(|(_, digest)| u64::from_str_radix(digest, 16).is_ok()) {
            return Err(InputError::NameLacksEdits);
        }
        let symbols: Option<Vec<u8>> = body
            .bytes()
            .map(|byte| CODE_ALPHABET.iter().position(|each| *each == byte).map(|index| index as u8))
            .collect();
        let symbols = symbols.ok_or(MistypedCode)?;
        let (payload, _) =
            symbols.split_last_chunk().filter(|(payload, sum)| check(payload) == **sum).ok_or(MistypedCode)?;

        // The check passed, so an id or a value that we do not know was written by a later release.
        let mut rest = payload.iter().copied().peekable();
        let mut params =
            Preset::all().take(CODED_PRESETS).nth(take_number(&mut rest)? as usize).ok_or(NewerCode)?.params();
        let seed = Seed(take_number(&mut rest)?);
        while rest.peek().is_some() {
            let param = Param::all().nth(take_number(&mut rest)? as usize).ok_or(NewerCode)?;
            params = params.with(param, take_number(&mut rest)?).map_err(|_| NewerCode)?;
        }
        Ok(Self::new(seed, params))
    }
}
