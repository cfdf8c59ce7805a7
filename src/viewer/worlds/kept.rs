//! One of a person's worlds, with every step that has shaped it.

use std::{fmt, num::ParseIntError, str::FromStr, sync::Arc};

use isoterra_core::{
    input::request::{Name, NamedWorld},
    world::edit::list::{Edits, Rules},
};

use crate::{
    Definition, Digest, Edit, Recipe,
    viewer::shaping::{
        sketch::{Line, drawn},
        stroke::strokes_in,
    },
};

/// The most characters in a name.
const LONGEST_NAME: usize = 60;

/// Stands for one of My worlds, however it changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct WorldKey(pub u64);

impl WorldKey {
    /// The key that every window works out alike from some text.
    pub(super) fn of(text: &str) -> Self {
        Self(Digest::of_bytes(text.as_bytes()).0)
    }
}

impl fmt::Display for WorldKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl FromStr for WorldKey {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        u64::from_str_radix(text, 16).map(Self)
    }
}

/// What one Undo takes back.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Step {
    Stroke(Arc<[Edit]>),
    /// A line on its sketch.
    Line(Line),
    Clear,
    /// From the rules of version 1 to today's.
    Upgrade,
    /// The same seed with other parameters, or another version of its recipe. It has no edits.
    Terrain(Box<Definition>),
}

/// Something that a person does to a world. It is kept until it is stored, in case another window gets there first.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Change {
    Step(Step),
    /// Another terrain for a world that [`Kept::is_only_text`], in place of its own.
    Rewrite(Box<Definition>),
    #[cfg(any(test, target_arch = "wasm32"))]
    Draft(Option<String>),
    /// No change in itself: the [`Kept::texts`] that the changes after it replace.
    Replace([Option<String>; 2]),
    Undo,
    Redo,
    Rename(String),
    /// The save of this name is the life of this definition.
    Life(String, Box<Definition>),
    Delete,
    Restore,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Kept {
    pub key: WorldKey,
    /// Without one, it goes by its seed.
    pub name: Option<String>,
    /// The world before its first step.
    pub(super) start: Definition,
    /// Those of its first strokes. Only a file of version 1 brings other rules than today's.
    pub(super) rules: Rules,
    pub(super) seed_name: Name,
    /// Those past `done` have been undone, and Redo brings them back.
    pub(super) steps: Vec<Step>,
    pub(super) done: usize,
    /// What was last typed for it, unless that is the text of its recipe. It may have a mistake.
    pub draft: Option<String>,
    /// The name of its life's save.
    pub life: Option<String>,
    /// When it was last shaped, and when it was deleted, in seconds since 1970.
    pub changed: i64,
    pub deleted: Option<i64>,
    /// What the steps that are done lead to.
    definition: Definition,
}

fn tidy_name(name: &str) -> Option<String> {
    let words = name.split_whitespace().collect::<Vec<_>>().join(" ");
    Some(words.chars().take(LONGEST_NAME).collect()).filter(|name: &String| !name.is_empty())
}

fn own_text(world: &Definition) -> Option<&str> {
    world.recipe().filter(|recipe| recipe.name().is_none()).map(Recipe::text)
}

/// Whether two worlds are the same but for their edits, down to the comments of a recipe of their own.
pub(crate) fn is_same_terrain(a: &Definition, b: &Definition) -> bool {
    a.origin == b.origin && own_text(a) == own_text(b)
}

impl Kept {
    /// A world with the edits of a file, whose strokes can be undone.
    pub fn new(key: WorldKey, name: &str, seed_name: Name, world: &Definition, now: i64) -> Self {
        let edits: Vec<Edit> = world.edits.iter().cloned().collect();
        let steps: Vec<Step> = strokes_in(&edits).map(|stroke| Step::Stroke(stroke.into())).collect();
        let done = steps.len();
        Self {
            name: tidy_name(name),
            changed: now,
            ..Self::of_steps(key, (world.without_edits(), world.edits.rules()), seed_name, steps, done)
        }
    }

    pub(super) fn of_steps(
        key: WorldKey,
        (start, rules): (Definition, Rules),
        seed_name: Name,
        steps: Vec<Step>,
        done: usize,
    ) -> Self {
        let definition = Definition::default();
        let (name, draft, life) = (None, None, None);
        let mut kept = Self {
            key,
            name,
            start,
            rules,
            seed_name,
            steps,
            done,
            draft,
            life,
            changed: 0,
            deleted: None,
            definition,
        };
        kept.definition = kept.after(done);
        kept
    }

    /// The world that its first steps lead to.
    fn after(&self, count: usize) -> Definition {
        let (mut terrain, mut lines, mut edits, mut rules) = (&self.start, Vec::new(), Vec::new(), self.rules);
        for step in &self.steps[..count] {
            match step {
                Step::Stroke(stroke) => edits.extend_from_slice(stroke),
                Step::Clear => (edits, rules) = (Vec::new(), Rules::V2),
                Step::Upgrade => rules = Rules::V2,
                Step::Line(line) => lines.push(line),
                // Its sketch has the earlier lines in it.
                Step::Terrain(next) => (terrain, lines) = (next, Vec::new()),
            }
        }
        drawn(terrain, &lines).with_only(Edits::default().extended(edits).under(rules))
    }

    /// Its recipe as it is now, and those that are stored.
    pub fn recipes(&self) -> impl Iterator<Item = &Recipe> {
        self.definition.recipe().into_iter().chain(self.stored_recipes())
    }

    /// Whether any line has been drawn on its sketch.
    pub fn is_drawn(&self) -> bool {
        self.steps[..self.done].iter().any(|step| matches!(step, Step::Line(_)))
    }

    /// The recipe of each of its terrains.
    pub(super) fn stored_recipes(&self) -> impl Iterator<Item = &Recipe> {
        let later = self
            .steps
            .iter()
            .filter_map(|step| if let Step::Terrain(terrain) = step { Some(&**terrain) } else { None });
        std::iter::once(&self.start).chain(later).filter_map(Definition::recipe)
    }

    pub fn definition(&self) -> &Definition {
        &self.definition
    }

    /// Its code before the edits, with the name of its seed.
    pub fn world(&self) -> NamedWorld {
        NamedWorld { code: self.definition.origin, name: self.seed_name.clone() }
    }

    pub fn can_undo(&self) -> bool {
        self.done > 0
    }

    pub fn can_redo(&self) -> bool {
        self.done < self.steps.len()
    }

    /// Whether it has only ever been a seed and its parameters.
    pub fn is_plain(&self) -> bool {
        self.steps.is_empty()
    }

    /// Whether all that is its own is a text. A new version of that is no step, and takes the old one's place.
    pub fn is_only_text(&self) -> bool {
        self.is_plain() && self.life.is_none() && (self.draft.is_some() || self.start.params().own_recipe().is_some())
    }

    /// What a person has typed for it: a recipe of their own, and a draft.
    pub(super) fn texts(&self) -> [Option<String>; 2] {
        [own_text(&self.definition).map(Into::into), self.draft.clone()]
    }

    /// Whether its edits had this digest after any of its steps.
    #[cfg(any(test, target_arch = "wasm32"))]
    pub fn has_had(&self, digest: Digest) -> bool {
        let (mut so_far, mut rules) = (Edits::default(), self.rules);
        self.steps.iter().any(|step| {
            match step {
                Step::Stroke(stroke) => so_far = so_far.extended(stroke.iter().cloned()),
                Step::Clear => (so_far, rules) = (Edits::default(), Rules::V2),
                Step::Upgrade => rules = Rules::V2,
                Step::Line(_) | Step::Terrain(_) => {}
            }
            so_far.under(rules).digest_after(Digest::EMPTY) == digest
        })
    }

    /// Whether every world that its steps lead to is within the limits on edits.
    pub(super) fn is_sound(&self) -> bool {
        let clears = (0..self.steps.len()).filter(|index| matches!(self.steps[*index], Step::Clear | Step::Upgrade));
        clears.chain([self.steps.len()]).all(|count| self.after(count).edits.check(&self.start.params()).is_ok())
    }

    fn take_step(&mut self, step: Step) {
        let is_idle = match &step {
            Step::Stroke(stroke) => stroke.is_empty(),
            Step::Line(_) => false,
            Step::Clear => self.definition.edits.is_empty(),
            Step::Upgrade => self.definition.edits.rules() == Rules::V2,
            Step::Terrain(terrain) => is_same_terrain(terrain, &self.definition),
        };
        if is_idle {
            return;
        }
        self.steps.truncate(self.done);
        if self.steps.is_empty() {
            self.rules = Rules::V2;
        }
        // Another window may have taken an upgrade back.
        if self.definition.edits.rules() == Rules::V1
            && matches!(&step, Step::Stroke(edits) if edits.iter().any(Edit::needs_upgrade))
        {
            self.steps.push(Step::Upgrade);
        }
        match (self.steps.last(), &step) {
            // Changes of terrain in a row are one step, or none if they lead back to where they began.
            (Some(Step::Terrain(_)), Step::Terrain(terrain)) => {
                self.steps.pop();
                self.steps.extend((!is_same_terrain(&self.after(self.steps.len()), terrain)).then_some(step));
            }
            _ => self.steps.push(step),
        }
        self.done = self.steps.len();
    }

    pub(super) fn apply(&mut self, change: Change, now: i64) {
        // Only these would draw every line again to no end.
        let shortcut = match &change {
            Change::Step(Step::Line(line)) => Some(drawn(&self.definition, &[line])),
            Change::Step(Step::Terrain(terrain)) if is_same_terrain(terrain, &self.definition) => {
                Some(self.definition.clone())
            }
            Change::Rename(_) => Some(self.definition.clone()),
            _ => None,
        };
        match change {
            Change::Step(step) => self.take_step(step),
            Change::Rewrite(terrain) if self.is_only_text() => self.start = *terrain,
            // Another window has shaped it meanwhile.
            Change::Rewrite(terrain) => self.take_step(Step::Terrain(terrain)),
            #[cfg(any(test, target_arch = "wasm32"))]
            Change::Draft(draft) => {
                self.deleted.take_if(|_| self.draft != draft);
                self.draft = draft;
            }
            Change::Replace(_) => {}
            Change::Undo => self.done = self.done.saturating_sub(1),
            Change::Redo => self.done = self.steps.len().min(self.done + 1),
            Change::Rename(name) => self.name = tidy_name(&name),
            Change::Life(save, world) if *world == self.definition => self.life = self.life.take().or(Some(save)),
            Change::Life(..) => {}
            Change::Delete => self.deleted = Some(now),
            Change::Restore => self.deleted = None,
        }
        let definition = shortcut.unwrap_or_else(|| self.after(self.done));
        if definition != self.definition {
            // A life belongs to the world that it began in, and a save with no world is listed again.
            (self.life, self.changed, self.deleted) = (None, now, None);
        }
        self.definition = definition;
    }
}
