//! The steps of a recipe's surface: its paint, its forest, its colours and its biomes, packed as the usual ones are.

use super::{
    names::Compiler,
    value::{Value, advice},
};
use crate::{
    math::fixed::ONE,
    recipe::{
        error::{Fault, Span},
        formula::op::Op,
        graph::{Builder, Finished, Word, ZERO},
        program::{Scale, surface::BiomeRule},
        syntax::{
            literal::{Kind, METRE},
            tree::{Name, Statement, Tree},
        },
    },
};

/// The four materials in the order of the `paint` layer, and the forest.
pub const COVERS: [&str; 5] = ["grass", "rock", "sand", "snow", "forest"];
pub const COLOURS: [&str; 4] = ["grass_colour", "rock_colour", "sand_colour", "snow_colour"];
const GRASS: usize = 0;
const ROCK: usize = 1;
const SAND: usize = 2;
const SNOW: usize = 3;

/// The colour of rock in a recipe that has rules of its own for the surface, and gives none.
const PLAIN_ROCK: [u8; 3] = [0x80, 0x7c, 0x76];
/// Farther above the water than this, `depth` says no more.
const DRIEST: i32 = -2 * METRE;

/// Whether a statement is one of those that read the finished ground.
pub fn is_rule((name, statement): &(Name<'_>, Statement<'_>)) -> bool {
    match statement {
        Statement::Layer(_) | Statement::Biome(_) | Statement::Scatter(_) => true,
        Statement::Assignment(_) => COVERS.contains(&name.text) || COLOURS.contains(&name.text),
        Statement::Param(_)
        | Statement::Image(_)
        | Statement::Let(_)
        | Statement::Function(_)
        | Statement::Start(_) => false,
    }
}

impl Builder {
    /// The shares of [`COVERS`] by the usual rules.
    fn usual_cover(&mut self) -> [Word; 5] {
        let [rock, sand, snow, forest] =
            [0, 8, 16, 24].map(|shift| self.one(Op::Share(shift), &[Finished::WORDS.cover]));
        let whole = self.constant(ONE);
        let grass = [rock, sand, snow].into_iter().fold(whole, |left, share| self.one(Op::Difference, &[left, share]));
        [self.one(Op::Greatest, &[grass, ZERO]), rock, sand, snow, forest]
    }

    /// The share of each material. Those that are given lie over each other, with snow on top and grass at the bottom.
    /// The others share what is left as they usually do.
    fn paint(&mut self, given: [Option<Word>; 4]) -> [Word; 4] {
        let (usual, mut shares, mut left) = (self.usual_cover(), [ZERO; 4], self.constant(ONE));
        for material in [SNOW, ROCK, SAND, GRASS] {
            if let Some(share) = given[material] {
                shares[material] = self.product(left, share, 24);
                left = self.one(Op::Difference, &[left, shares[material]]);
            }
        }
        let others: Vec<usize> = [GRASS, SAND, ROCK, SNOW].into_iter().filter(|it| given[*it].is_none()).collect();
        let total = others.iter().fold(ZERO, |sum, material| self.one(Op::Sum, &[sum, usual[*material]]));
        let mut rest = left;
        for &material in others.iter().skip(1) {
            let part = self.quotient(usual[material], total, 24);
            shares[material] = self.product(left, part, 24);
            rest = self.one(Op::Difference, &[rest, shares[material]]);
        }
        let first = *others.first().unwrap_or(&GRASS);
        shares[first] = self.one(Op::Sum, &[shares[first], rest]);
        shares
    }

    /// The packed cover, from those of [`COVERS`] that are given.
    fn cover(&mut self, [given @ .., forest]: [Option<Word>; 5]) -> Word {
        let [usual @ .., trees] = self.usual_cover();
        let [grass, rock, sand, snow] = if given == [None; 4] { usual } else { self.paint(given) };
        // The usual trees go where their grass does.
        let forest = forest.unwrap_or_else(|| {
            let kept = self.quotient(grass, usual[GRASS], 24);
            let thinned = self.product(trees, kept, 24);
            self.one(Op::IfLess, &[grass, usual[GRASS], thinned, trees])
        });
        self.one(Op::Cover, &[rock, sand, snow, forest, Finished::WORDS.cleared])
    }

    /// A colour's bytes. Black stands for a material's usual colour, so no channel is 0.
    fn colour_bytes(&mut self, colour: [Word; 3]) -> [Word; 3] {
        let least = self.constant(1);
        colour.map(|channel| {
            let byte = self.one(Op::Byte, &[channel]);
            self.one(Op::Greatest, &[byte, least])
        })
    }
}

impl<'a> Compiler<'a> {
    /// Adds the names by which a recipe reads the finished ground.
    pub fn name_finished_ground(&mut self) {
        let (builder, given) = (&mut self.builder, Finished::WORDS);
        let (flow, depth) = (builder.one(Op::Share(0), &[given.flow]), builder.clamped(given.depth, DRIEST, i32::MAX));
        let numbers = COVERS.into_iter().zip(builder.usual_cover()).chain([("slope", given.steepness), ("flow", flow)]);
        self.standard.extend(numbers.map(|(name, word)| (name, Value::level(Kind::Number, word))));
        self.standard.push(("depth", Value::level(Kind::Length, depth)));
    }

    /// A number or a condition as a share from 0 to 1.
    pub fn share(&mut self, what: &str, value: &Value, span: &Span) -> Result<Word, Fault> {
        match self.builder.counted(value) {
            Value::Quantity(number) if number.kind == Kind::Number => {
                self.scales.push(Scale { word: number.value, most: 1, span: span.clone() });
                Ok(self.builder.clamped(number.value, 0, ONE))
            }
            other => {
                let (found, advice) = (other.noun(), advice(other.noun(), "a number"));
                Err(Fault::new(
                    span,
                    format!("`{what}` must be a number from 0 to 1 or a condition, not {found}{advice}"),
                ))
            }
        }
    }

    /// Where one of the recipe's biomes is: on open land, where its condition is the first that holds.
    pub fn in_biome(&mut self, index: usize, span: &Span) -> Result<Word, Fault> {
        self.spend(index).map_err(|problem| Fault::new(span, problem))?;
        let mut is_free = self.builder.one(Op::IsOpenLand, &[Finished::WORDS.surface]);
        for earlier in 0..=index {
            let name = self.biomes[earlier];
            let Some(Value::Condition(holds)) = self.global(name, span)? else {
                return Err(Fault::new(span, format!("`{name}` needs a condition{}", advice("", "a condition"))));
            };
            let [then, otherwise] = if earlier == index { [is_free, ZERO] } else { [ZERO, is_free] };
            is_free = self.builder.one(Op::IfLess, &[ZERO, holds, then, otherwise]);
        }
        Ok(is_free)
    }

    /// The words of a packed surface, a packed cover and the three of their colours, unless all are the usual ones.
    /// Each biome comes with where it is.
    pub fn look(&mut self, tree: &'a Tree<'a>, biomes: &[(BiomeRule, Word)]) -> Result<Option<[Word; 5]>, Fault> {
        let (mut shares, mut colours) = ([None; 5], [None; 4]);
        for (Name { text, span }, _) in tree.statements.iter().filter(|it| matches!(it.1, Statement::Assignment(_))) {
            let value = self.global(text, span)?;
            if let Some((index, value)) = COVERS.iter().position(|name| name == text).zip(value.as_ref()) {
                shares[index] = Some(self.share(text, value, span)?);
            } else if let Some((index, value)) = COLOURS.iter().position(|name| name == text).zip(value) {
                let Value::Colour(colour) = value else {
                    let problem = format!("`{text}` must be a colour, not {}{}", value.noun(), advice("", "a colour"));
                    return Err(Fault::new(span, problem));
                };
                colours[index] = Some(colour);
            }
        }
        if shares == [None; 5] && colours == [None; 4] && biomes.is_empty() {
            return Ok(None);
        }
        let (builder, given) = (&mut self.builder, Finished::WORDS);
        colours[ROCK].get_or_insert_with(|| builder.colour(PLAIN_ROCK));
        let mut colours = colours.map(|colour| colour.map_or([ZERO; 3], |colour| builder.colour_bytes(colour)));
        let mut own = ZERO;
        for (biome, is_there) in biomes {
            let id = builder.constant(biome.id.into());
            own = builder.one(Op::IfLess, &[ZERO, *is_there, id, own]);
            let Some(rgb) = biome.ground_colour else { continue };
            for (word, byte) in colours.iter_mut().flat_map(|colour| colour.iter_mut().zip(rgb)) {
                let byte = builder.constant(byte.max(1).into());
                *word = builder.one(Op::IfLess, &[ZERO, *is_there, byte, *word]);
            }
        }
        let cover = builder.cover(shares);
        let surface = builder.one(Op::WithBiome, &[given.surface, given.cover, cover, own]);
        let [red, green, blue] = [0, 1, 2].map(|channel| builder.one(Op::Packed, &colours.map(|it| it[channel])));
        Ok(Some([surface, cover, red, green, blue]))
    }
}
