//! Adding, moving and removing shapes, and removing characters, while a world runs.

use super::World;
use crate::collision::{Collider, Nearby, Pose, Shape, ShapeError};
use crate::movement::{Base, Surface};
use std::sync::Arc;

impl World {
    /// Adds a shape, and gives its index, which no other shape of this world has ever had.
    ///
    /// It behaves as it would in the level, so its motion counts from time 0. Every query looks at
    /// the bounds of each added or moved shape, so put what never changes in the level.
    pub fn add_shape(&mut self, shape: &Shape, surface: Surface) -> Result<usize, ShapeError> {
        let index = self.scene.add_shape(shape)?;
        if surface != Surface::default() {
            Arc::make_mut(self.added_surfaces.0.get_or_insert_default()).push((index, surface));
        }
        Ok(index)
    }

    /// Puts a shape at a pose in the world, along with all that it carries. From then on it has no
    /// motion or parent of its own, and is a base that carries, turns and pushes characters.
    ///
    /// Its velocity is this move over the step of [`set_time`](Self::set_time) in which characters
    /// next update. In a world whose time stands still it has none.
    pub fn move_shape(&mut self, shape: usize, pose: Pose) -> Result<(), ShapeError> {
        // A fixed floor is no base, so those who stand on one must be told where it was.
        for (shape, pose) in self.scene.move_shape(shape, pose)? {
            for state in self.characters.iter_mut().map(|character| &mut character.state) {
                if state.floor.walkable && state.floor.hit.collider == Some(Collider::Shape(shape))
                {
                    state.base = Some(Base { shape, pose });
                }
            }
        }
        Ok(())
    }

    /// Removes a shape and all that it carries. Whoever stood on them falls in the next update.
    /// Volumes and the navigation mesh stay as they are.
    pub fn remove_shape(&mut self, shape: usize) -> Result<(), ShapeError> {
        let removed = self.scene.remove_shape(shape)?;
        for state in self.characters.iter_mut().map(|character| &mut character.state) {
            state.base.take_if(|base| removed.contains(&base.shape));
        }
        if let Some(surfaces) = &mut self.added_surfaces.0 {
            Arc::make_mut(surfaces).retain(|(shape, _)| !removed.contains(shape));
        }
        Ok(())
    }

    /// How characters treat what a query struck, be it the level's or added since.
    pub fn surface(&self, collider: Option<Collider>) -> Surface {
        self.added_surfaces.of(&self.level, collider)
    }

    /// Takes a character out of the world, and raises the end of each trigger that it was in.
    /// Its index is never used again. Its last state can still be read, and nothing moves it.
    pub fn remove_character(&mut self, character: usize) {
        if self.characters[character].removed {
            return;
        }
        self.with_mover(character, None, |mover| mover.leave_all_triggers(character));
        self.scene.remove_capsule(character);
        let character = &mut self.characters[character];
        (character.removed, character.nearby) = (true, Nearby::default());
    }

    /// Whether a character with this index has been spawned, and not removed.
    #[inline]
    pub fn has_character(&self, character: usize) -> bool {
        self.characters.get(character).is_some_and(|character| !character.removed)
    }
}
