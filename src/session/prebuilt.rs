//! A large level takes longer to build than a page can wait. A worker builds it, and hands over its tree.

use super::Session;
use crate::collision::Bvh;
use crate::scenario::{Scenario, ScenarioError};
use crate::sim::Simulation;
use std::sync::Arc;

/// The tree of a level, as another session has built it.
#[derive(Default)]
pub struct Tree(Option<Bvh>);

impl Tree {
    pub fn read(bytes: &[u8]) -> Self {
        Self(postcard::from_bytes(bytes).ok())
    }
}

impl Session {
    /// The tree of its level, for `Tree::read`.
    pub fn tree(&self) -> Vec<u8> {
        let tree = self.playback.simulation().world(0).level().geometry().tree();
        postcard::to_allocvec(tree).expect("it is plain data")
    }

    /// As `new`, given the tree from another session of the very same scenario.
    pub fn with_tree(scenario: Scenario, Tree(tree): Tree) -> Result<Self, ScenarioError> {
        let level = Arc::new(scenario.build_level_with(tree)?);
        let built = Simulation::on_level(scenario.document.clone(), &level)?;
        Self::new(scenario, Some(&built))
    }
}
