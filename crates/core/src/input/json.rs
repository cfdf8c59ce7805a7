//! Reads JSON that a person has written, and says where in it anything is wrong.

use std::{borrow::Cow, cell::Cell, fmt};

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor, value::MapDeserializer};
use serde_json::value::RawValue;

use super::{error::InputError, excerpt::excerpt};

/// The line and the column of what follows some text, from 1.
pub(crate) fn place_after(text: &str) -> (usize, usize) {
    (1 + text.matches('\n').count(), 1 + text.chars().rev().take_while(|it| *it != '\n').count())
}

/// One value of a text, which has not been read yet.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Json<'a> {
    text: &'a str,
    /// The part of `text` that spells it.
    own: &'a str,
}

/// The keys and values of an object, in their order and with any repeats.
struct Members<'a>(Vec<(&'a RawValue, &'a RawValue)>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

impl<'a> Json<'a> {
    /// The one value of a whole text, which may begin with a byte-order mark.
    pub fn of(text: &'a str) -> Result<Self, InputError> {
        let text = text.trim_start_matches('\u{feff}');
        match serde_json::from_str::<&RawValue>(text) {
            Ok(raw) => Ok(Self { text, own: raw.get() }),
            Err(error) => {
                let message = error.to_string();
                let problem = format!("this is not JSON: {}", message.split(" at line ").next().unwrap_or_default());
                Err(InputError::WorldFile { line: error.line(), column: error.column().max(1), problem })
            }
        }
    }

    /// The line and the column at which it starts, from 1.
    pub fn place(self) -> (usize, usize) {
        place_after(&self.text[..self.own.as_ptr().addr() - self.text.as_ptr().addr()])
    }

    pub fn fault(self, problem: impl ToString) -> InputError {
        let (line, column) = self.place();
        InputError::WorldFile { line, column, problem: excerpt(&problem.to_string()) }
    }

    /// A value within it.
    pub fn part(self, raw: &'a RawValue) -> Self {
        Self { own: raw.get(), ..self }
    }

    pub fn parsed<T: Deserialize<'a>>(self) -> Option<T> {
        serde_json::from_str(self.own).ok()
    }

    pub fn number(self) -> Option<f64> {
        self.parsed()
    }

    pub fn string(self) -> Option<String> {
        self.parsed()
    }

    pub fn list(self) -> Option<Vec<Self>> {
        let items: Vec<&RawValue> = serde_json::from_str(self.own).ok()?;
        Some(items.into_iter().map(|item| self.part(item)).collect())
    }

    /// A string's text, or any other value as it is spelled.
    pub fn scalar(self) -> String {
        let without_exponent = self.number().filter(|_| self.own.contains(['e', 'E'])).map(|number| number.to_string());
        self.string().or(without_exponent).unwrap_or_else(|| self.own.into())
    }

    fn raw_members(self, what: &str) -> Result<Vec<(&'a RawValue, &'a RawValue)>, InputError> {
        let members = serde_json::from_str(self.own).map(|Members(members)| members);
        members.map_err(|_| self.fault(format_args!("{what} must be an object")))
    }

    /// The keys and values of an object, in their order.
    pub fn members(self, what: &str) -> Result<Vec<(String, Self)>, InputError> {
        Ok(self
            .raw_members(what)?
            .into_iter()
            .map(|(key, value)| (self.part(key).scalar(), self.part(value)))
            .collect())
    }

    /// Each key of an object in lower case, with its own part of the text and its value.
    pub fn keyed(self) -> Option<Vec<(String, Self, Self)>> {
        let Members(members) = self.parsed()?;
        Some(members.into_iter().map(|(key, value)| (self.part(key).key(), self.part(key), self.part(value))).collect())
    }

    fn key(self) -> String {
        self.parsed::<Cow<'_, str>>().unwrap_or_default().trim().to_ascii_lowercase()
    }

    /// An object as a struct, whose keys may be in any letter case. Its fields are [`RawValue`]s, so that
    /// [`Json::part`] can still say where each one is. `what` names it in a message, as in "edit 2".
    pub fn fields<T: Deserialize<'a>>(self, what: &str) -> Result<T, InputError> {
        let members = self.raw_members(what)?;
        // A key that is unknown or repeated is the last that was read, and one that is missing is missed at the end.
        let reached = Cell::new(self);
        let entries = members.into_iter().map(|(key, value)| {
            reached.set(self.part(key));
            (self.part(key).key(), value)
        });
        let end = std::iter::from_fn(|| {
            reached.set(self);
            None
        });
        T::deserialize(MapDeserializer::new(entries.chain(end)))
            .map_err(|error: serde_json::Error| reached.get().fault(format_args!("in {what}, {error}")))
    }
}
