//! The kinds of object, and their classes.

use std::fmt;

/// The broad sort of an [`Object`](crate::Object).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Class {
    /// A tree, with a trunk that a person cannot walk through.
    Tree = 0,
    /// A low, woody plant.
    Shrub = 1,
    /// A boulder.
    Rock = 2,
}

impl Class {
    /// Its lower-case name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Tree => "tree",
            Self::Shrub => "shrub",
            Self::Rock => "rock",
        }
    }
}

/// What an [`Object`](crate::Object) is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// The broad tree of mild woods and meadows.
    Oak = 0,
    /// A slender, pale tree of cool woods and their edges.
    Birch = 1,
    /// The dark conifer of cold, wet woods, up to the tree line.
    Spruce = 2,
    /// A tall, bare-trunked conifer of cool, dry ground.
    Pine = 3,
    /// The flat-topped tree of hot, dry country.
    Acacia = 4,
    /// A tree of warm shores and the rainforest.
    Palm = 5,
    /// The giant of the rainforest.
    Kapok = 6,
    /// A green shrub.
    Bush = 7,
    /// A grey shrub of dry or cold ground.
    Sagebrush = 8,
    /// A loose rock.
    Boulder = 9,
    /// A tall cactus with arms. This and the next three stand only where a recipe scatters them.
    Cactus = 10,
    /// A dead tree.
    Snag = 11,
    /// A clump of reeds.
    Reeds = 12,
    /// A cluster of crystals.
    Crystal = 13,
}

/// Each kind with its name, its class and its full-grown size in decimetres.
const TABLE: [(Kind, &str, Class, u32); 14] = [
    (Kind::Oak, "oak", Class::Tree, 190),
    (Kind::Birch, "birch", Class::Tree, 180),
    (Kind::Spruce, "spruce", Class::Tree, 250),
    (Kind::Pine, "pine", Class::Tree, 230),
    (Kind::Acacia, "acacia", Class::Tree, 100),
    (Kind::Palm, "palm", Class::Tree, 150),
    (Kind::Kapok, "kapok", Class::Tree, 270),
    (Kind::Bush, "bush", Class::Shrub, 26),
    (Kind::Sagebrush, "sagebrush", Class::Shrub, 13),
    (Kind::Boulder, "boulder", Class::Rock, 34),
    (Kind::Cactus, "cactus", Class::Tree, 80),
    (Kind::Snag, "snag", Class::Tree, 130),
    (Kind::Reeds, "reeds", Class::Shrub, 28),
    (Kind::Crystal, "crystal", Class::Rock, 30),
];

impl Kind {
    /// Every kind.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        TABLE.iter().map(|row| row.0)
    }

    /// Its lower-case name.
    pub fn name(self) -> &'static str {
        TABLE[self as usize].1
    }

    /// Whether it is a tree, a shrub or a rock.
    pub fn class(self) -> Class {
        TABLE[self as usize].2
    }

    /// The size of the largest, in decimetres.
    #[doc(hidden)]
    pub fn full_size(self) -> u32 {
        TABLE[self as usize].3
    }

    /// The radius of its solid part at the ground, in thousandths of its size.
    #[doc(hidden)]
    pub fn solid_thousandths(self) -> Option<u32> {
        match self {
            Self::Birch => Some(11),
            Self::Spruce | Self::Pine => Some(13),
            Self::Oak | Self::Palm => Some(19),
            Self::Kapok => Some(24),
            Self::Acacia => Some(31),
            Self::Snag => Some(28),
            Self::Cactus => Some(48),
            Self::Crystal => Some(250),
            Self::Boulder => Some(450),
            Self::Bush | Self::Sagebrush | Self::Reeds => None,
        }
    }
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
