//! The stored form of a life, which `docs/life.md` lays out.

use isoterra_core::{InputError, Position, WorldFile};

use super::{
    game::{Deed, Life, sound_instant},
    ledger::Ledger,
    record::Record,
    stage::{ForestKind, Stage},
};
use crate::ecosystem::{
    care::Care,
    state::Ecosystem,
    stored::{Reader, seal, unseal},
};

const MAGIC: &[u8; 4] = b"isol";

/// The item of a list that the next word numbers.
fn one_of<T>(reader: &mut Reader<'_>, mut items: impl Iterator<Item = T>) -> Result<T, InputError> {
    items.nth(reader.word()? as usize).ok_or(InputError::DamagedSave)
}

fn record(reader: &mut Reader<'_>) -> Result<Record, InputError> {
    Ok(Record::from_counts(bytemuck::cast(reader.take::<64>()?)))
}

fn deed(reader: &mut Reader<'_>) -> Result<Deed, InputError> {
    let (tick, care) = (reader.word()?, one_of(reader, Care::all())?);
    Ok(Deed { tick, care, at: Position { x: reader.word()? as i32, y: reader.word()? as i32 } })
}

impl Ledger {
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let kind = self.kind.map_or(0, |kind| kind as u32 + 1);
        let words = [self.stage as u32, kind, self.effort, self.seed, self.seed_age, self.barren_counts];
        [bytemuck::bytes_of(&words), bytemuck::bytes_of(&[self.this_stage.counts(), self.lifetime.counts()])].concat()
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, InputError> {
        let ledger = Self {
            stage: one_of(reader, Stage::all())?,
            kind: one_of(reader, [None].into_iter().chain(ForestKind::all().map(Some)))?,
            effort: reader.word()?,
            seed: reader.word()?,
            seed_age: reader.word()?,
            barren_counts: reader.word()?,
            this_stage: record(reader)?,
            lifetime: record(reader)?,
        };
        Some(ledger).filter(Self::is_possible).ok_or(InputError::DamagedSave)
    }
}

impl Life {
    /// Its save: the world, the state, the tick, the instant and the log, with a version and a checksum.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body =
            [&self.generation.to_le_bytes()[..], &self.instant.to_le_bytes(), &self.ledger.to_bytes()].concat();
        body.extend((self.log.len() as u32).to_le_bytes());
        for &Deed { tick, care, at } in &self.log {
            body.extend(bytemuck::bytes_of(&[tick, care as u32, at.x as u32, at.y as u32]));
        }
        body.extend(self.ecosystem.body());
        seal(MAGIC, &self.ecosystem.world().to_file(), &body)
    }

    /// Reads a save, and makes its world again. It refuses one that is damaged or from a newer release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, InputError> {
        Self::read(bytes, None)
    }

    /// The world of a save that is whole. It is quick, since that world is not made, so no cost limit applies.
    pub fn world_of(bytes: &[u8]) -> Result<WorldFile, InputError> {
        Ok(unseal(MAGIC, bytes, None)?.0)
    }

    /// [`Life::from_bytes`], which shares the survey of `known` if that is of the same world.
    #[doc(hidden)]
    pub fn read(bytes: &[u8], known: Option<&Ecosystem>) -> Result<Self, InputError> {
        let (world, mut reader) = unseal(MAGIC, bytes, known)?;
        let generation = reader.word()?;
        let instant = sound_instant(i64::from_le_bytes(reader.take()?)).map_err(|_| InputError::DamagedSave)?;
        let ledger = Ledger::read(&mut reader)?;
        let log = (0..reader.word()?).map(|_| deed(&mut reader)).collect::<Result<_, _>>()?;
        Ok(Self { ecosystem: Ecosystem::from_body(&world, reader, known)?, generation, instant, ledger, log })
    }
}
