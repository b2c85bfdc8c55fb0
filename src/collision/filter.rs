//! What a query leaves out.

use super::Collider;

/// What a query leaves out. The default leaves out nothing, and each method leaves out more:
/// `Filter::default().without_characters()` meets only shapes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Filter {
    /// Leaves out this character, which is the one that asks.
    pub character: Option<usize>,
    /// Leaves out one more collider, such as the platform that carries it.
    pub collider: Option<Collider>,
    /// Leaves out every shape.
    pub level: bool,
    /// Leaves out every shape that stands still.
    pub fixed: bool,
    /// Leaves out every character.
    pub characters: bool,
    /// Leaves out every moving shape that has this attachment root.
    pub(crate) attached_to: Option<usize>,
}

impl Filter {
    /// For a character's own query, which must not meet that character.
    #[must_use]
    pub fn asked_by(self, character: usize) -> Self {
        Self { character: Some(character), ..self }
    }

    /// Leaves out one collider, in place of any that this named before.
    #[must_use]
    pub fn without(self, collider: Collider) -> Self {
        Self { collider: Some(collider), ..self }
    }

    /// Leaves out every shape.
    #[must_use]
    pub fn without_shapes(self) -> Self {
        Self { level: true, ..self }
    }

    /// Leaves out every shape that stands still.
    #[must_use]
    pub fn without_fixed_shapes(self) -> Self {
        Self { fixed: true, ..self }
    }

    /// Leaves out every character.
    #[must_use]
    pub fn without_characters(self) -> Self {
        Self { characters: true, ..self }
    }
}
