//! A bounding volume hierarchy that is quick to build, since an imported level waits for it.
//!
//! Each node is split at its middle. A costlier choice would buy little, because a character
//! searches the tree only when it leaves its neighbourhood.

use super::bounds::Aabb;
use glam::Vec4;

/// Items in a leaf, at most.
const LEAF_SIZE: usize = 4;

/// Below this depth nodes are halved by count, which bounds the recursion whatever the input.
const MAX_SPATIAL_DEPTH: u32 = 64;

/// Nodes are in depth-first order, so a search needs no stack.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "tools", derive(serde::Serialize, serde::Deserialize))]
struct Node {
    /// Not an `Aabb`, whose padding would make a large level's tree half as big again.
    min: [f32; 3],
    /// For a leaf, its first place in `Bvh::items`. Else the node after all of its descendants.
    link: u32,
    max: [f32; 3],
    /// A leaf's items. It is 0 for any other node.
    count: u32,
}

impl Node {
    #[inline]
    fn aabb(&self) -> Aabb {
        Aabb { min: self.min.into(), max: self.max.into() }
    }
}

/// An item is sorted by its centre and its size, which keeps large ones from swelling every node.
#[derive(Clone, Copy)]
struct Keyed {
    key: [f32; 4],
    item: u32,
}

#[derive(Debug, Default)]
#[cfg_attr(feature = "tools", derive(serde::Serialize, serde::Deserialize))]
pub struct Bvh {
    nodes: Vec<Node>,
    items: Vec<u32>,
}

/// Moves the items in the lower half of the widest key to the front, and counts them.
fn split(items: &mut [Keyed]) -> usize {
    let (mut low, mut high) = (Vec4::INFINITY, Vec4::NEG_INFINITY);
    for item in items.iter() {
        let key = Vec4::from_array(item.key);
        (low, high) = (low.min(key), high.max(key));
    }
    let axis = (high - low).max_position() % 4;
    let middle = (low + high)[axis] / 2.0;
    let mut count = 0;
    for index in 0..items.len() {
        // Swapping every item is quicker than a branch that can't be predicted.
        let is_low = items[index].key[axis] < middle;
        items.swap(index, count);
        count += usize::from(is_low);
    }
    count
}

impl Bvh {
    /// Indexes the items numbered below `count`.
    pub fn new(count: usize, aabb_of: &dyn Fn(usize) -> Aabb) -> Self {
        let keyed = |item: usize| {
            let Aabb { min, max } = aabb_of(item);
            Keyed { key: (min + max).extend((max - min).max_element()).into(), item: item as u32 }
        };
        let mut items: Vec<Keyed> = (0..count).map(keyed).collect();
        // Leaves hold about three items each.
        let nodes = Vec::with_capacity(count / 5 * 4);
        let mut bvh = Self { nodes, items: Vec::with_capacity(count) };
        if count > 0 {
            bvh.add(&mut items, aabb_of, 0);
        }
        bvh.nodes.shrink_to_fit();
        bvh
    }

    fn add(&mut self, items: &mut [Keyed], aabb_of: &dyn Fn(usize) -> Aabb, depth: u32) -> Aabb {
        let index = self.nodes.len();
        self.nodes.push(Node::default());
        let (aabb, link, count) = if items.len() <= LEAF_SIZE {
            let (mut aabb, first) = (Aabb::EMPTY, self.items.len());
            for &Keyed { item, .. } in items.iter() {
                aabb = aabb.joined(&aabb_of(item as usize));
                self.items.push(item);
            }
            (aabb, first, items.len())
        } else {
            let count = if depth < MAX_SPATIAL_DEPTH { split(items) } else { 0 };
            let count = if (1..items.len()).contains(&count) { count } else { items.len() / 2 };
            let (low, high) = items.split_at_mut(count);
            let first = self.add(low, aabb_of, depth + 1);
            (first.joined(&self.add(high, aabb_of, depth + 1)), self.nodes.len(), 0)
        };
        let (min, max) = (aabb.min.into(), aabb.max.into());
        self.nodes[index] = Node { min, link: link as u32, max, count: count as u32 };
        aabb
    }

    /// Encloses every item.
    pub fn aabb(&self) -> Aabb {
        self.nodes.first().map_or(Aabb::EMPTY, Node::aabb)
    }

    /// Visits the items of each leaf that is `wanted`, along with all the nodes above it.
    #[inline]
    pub fn search(&self, wanted: impl Fn(&Aabb) -> bool, mut visit: impl FnMut(usize)) {
        let mut index = 0;
        while let Some(node) = self.nodes.get(index) {
            let (link, count) = (node.link as usize, node.count as usize);
            index += 1;
            if !wanted(&node.aabb()) {
                index = if count == 0 { link } else { index };
            } else if count > 0 {
                self.items[link..link + count].iter().for_each(|&item| visit(item as usize));
            }
        }
    }
}
