//! A run as data, for a draft, a worker or another wasm module.
//!
//! A short head names parts by their content: each level, and each scenario without its level. So
//! a level is encoded once, however often the run is saved and however many steps share it.

use super::revision::Revision;
use super::run::{Run, Step};
use crate::scenario::level::LevelSpec;
use crate::scenario::{Document, Scenario, ScenarioError, parse_json, to_text};
use glam::DVec3;
use serde::{Deserialize, Serialize};
use std::hash::{DefaultHasher, Hasher};
use std::sync::{Arc, Weak};

/// The newest layout that this build reads, and the one that it writes. In version 1, a draft was
/// a scenario's text.
const VERSION: u32 = 2;

/// The keys of a scenario's two parts.
#[derive(Clone, Serialize, Deserialize)]
struct DocumentKeys {
    document: String,
    level: String,
}

#[derive(Serialize, Deserialize)]
struct Head {
    version: u32,
    past: Vec<Step<DocumentKeys>>,
    present: Revision<DocumentKeys>,
    future: Vec<Step<DocumentKeys>>,
    is_step_open: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    script_draft: Option<String>,
}

/// A level's JSON without its meshes' lists, which would be slow as text, and those lists for each shape.
type EncodedLevel = (String, Vec<(Option<Arc<[DVec3]>>, Option<Arc<[[u32; 3]]>>)>);

fn damaged() -> ScenarioError {
    ScenarioError::new("its stored form is damaged.")
}

fn encode_level(level: &LevelSpec) -> Vec<u8> {
    let mut bare = level.clone();
    let meshes = bare
        .shapes
        .iter_mut()
        .map(|shape| (shape.vertices.take(), shape.triangles.take()))
        .collect();
    let encoded: EncodedLevel = (to_text(&bare), meshes);
    postcard::to_allocvec(&encoded).expect("it is plain data")
}

fn decode_level(bytes: &[u8]) -> Result<LevelSpec, ScenarioError> {
    let (bare, meshes): EncodedLevel = postcard::from_bytes(bytes).map_err(|_| damaged())?;
    let mut level: LevelSpec = parse_json(&bare)?;
    for (shape, mesh) in level.shapes.iter_mut().zip(meshes) {
        (shape.vertices, shape.triangles) = mesh;
    }
    Ok(level)
}

fn encode_document(document: &Document) -> Vec<u8> {
    to_text(&Document { level: Arc::default(), ..document.clone() }).into_bytes()
}

fn decode_document(bytes: &[u8], level: Arc<LevelSpec>) -> Result<Document, ScenarioError> {
    Ok(Document { level, ..parse_json(str::from_utf8(bytes).map_err(|_| damaged())?)? })
}

/// One scenario in the form that is quickest to hand to a worker, or to take from one.
pub fn pack(Scenario { document }: &Scenario) -> Vec<u8> {
    let [document, level] = [encode_document(document), encode_level(&document.level)];
    [&(document.len() as u32).to_le_bytes()[..], &document, &level].concat()
}

#[cfg(feature = "tools")]
pub fn unpack(bytes: &[u8]) -> Result<Scenario, ScenarioError> {
    let (length, rest) = bytes.split_first_chunk().ok_or_else(damaged)?;
    let (document, level) =
        rest.split_at_checked(u32::from_le_bytes(*length) as usize).ok_or_else(damaged)?;
    Scenario::checked(decode_document(document, Arc::new(decode_level(level)?))?)
}

/// Where parts are kept.
pub trait Parts {
    /// Says that the run still needs a part, and gives whether it is there.
    fn keep(&mut self, key: &str) -> bool;
    fn put(&mut self, key: &str, bytes: &[u8]);
    fn get(&self, key: &str) -> Option<Vec<u8>>;
}

/// The keys of values that have been encoded. Changing a value gives it another address, because
/// `Arc::make_mut` parts from weak pointers, so a key is never out of date.
struct KeyCache<T>(Vec<(Weak<T>, String)>);

impl<T> Default for KeyCache<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> KeyCache<T> {
    fn key_of(&self, value: &Arc<T>) -> Option<&String> {
        self.0.iter().find(|(known, _)| known.as_ptr() == Arc::as_ptr(value)).map(|(_, key)| key)
    }

    fn learn(&mut self, value: &Arc<T>, bytes: &[u8]) -> String {
        let mut hasher = DefaultHasher::new();
        hasher.write(bytes);
        let key = format!("{:016x}", hasher.finish());
        self.0
            .retain(|(known, _)| known.strong_count() > 0 && known.as_ptr() != Arc::as_ptr(value));
        self.0.push((Arc::downgrade(value), key.clone()));
        key
    }

    fn store(
        &mut self,
        value: &Arc<T>,
        encode: fn(&T) -> Vec<u8>,
        parts: &mut dyn Parts,
    ) -> String {
        if let Some(key) = self.key_of(value).filter(|key| parts.keep(key)) {
            return key.clone();
        }
        let bytes = encode(value);
        let key = self.learn(value, &bytes);
        parts.put(&key, &bytes);
        key
    }
}

#[derive(Default)]
pub struct PartKeys {
    documents: KeyCache<Document>,
    levels: KeyCache<LevelSpec>,
}

fn map_steps<A, B>(
    steps: &[Step<A>],
    convert: &mut dyn FnMut(&A) -> Result<B, ScenarioError>,
) -> Result<Vec<Step<B>>, ScenarioError> {
    let map = |Step { action, revision, tick }: &Step<A>| {
        Ok(Step { action: action.clone(), revision: revision.map(&mut *convert)?, tick: *tick })
    };
    steps.iter().map(map).collect()
}

impl Run {
    /// Puts whatever `parts` lacks into it, and gives the head.
    pub fn store(&mut self, parts: &mut dyn Parts) -> Result<String, ScenarioError> {
        let PartKeys { documents, levels } = &mut self.keys;
        let store = &mut |document: &Arc<Document>| {
            Ok(DocumentKeys {
                document: documents.store(document, encode_document, parts),
                level: levels.store(&document.level, encode_level, parts),
            })
        };
        Ok(to_text(&Head {
            version: VERSION,
            past: map_steps(&self.past, store)?,
            present: self.present.map(&mut *store)?,
            future: map_steps(&self.future, store)?,
            is_step_open: self.is_step_open,
            script_draft: self.script_draft.clone(),
        }))
    }

    /// Each revision is checked when it is next shown.
    pub fn restore(head: &str, parts: &dyn Parts) -> Result<Self, ScenarioError> {
        let head: Head = parse_json(head)?;
        if head.version > VERSION {
            return Err(ScenarioError::new("a newer SweepLab stored it. Reload the page."));
        }
        let (mut keys, mut levels) = (PartKeys::default(), Vec::<(String, Arc<LevelSpec>)>::new());
        let restore = &mut |wanted: &DocumentKeys| {
            let part = |key| parts.get(key).ok_or_else(damaged);
            let level = match levels.iter().find(|(key, _)| *key == wanted.level) {
                Some((_, level)) => level.clone(),
                None => {
                    let level = Arc::new(decode_level(&part(&wanted.level)?)?);
                    keys.levels.0.push((Arc::downgrade(&level), wanted.level.clone()));
                    levels.push((wanted.level.clone(), level.clone()));
                    level
                }
            };
            let document = Arc::new(decode_document(&part(&wanted.document)?, level)?);
            keys.documents.0.push((Arc::downgrade(&document), wanted.document.clone()));
            Ok(document)
        };
        let (past, future) = (map_steps(&head.past, restore)?, map_steps(&head.future, restore)?);
        let present = head.present.map(restore)?;
        let Head { is_step_open, script_draft, .. } = head;
        Ok(Self { past, future, is_step_open, keys, script_draft, ..Self::new(present) })
    }

    /// Text that is the same for two runs if they have the same level.
    #[cfg(feature = "tools")]
    pub fn level_key(&mut self) -> String {
        let (level, cache) = (&self.present.recording.level, &mut self.keys.levels);
        cache.key_of(level).cloned().unwrap_or_else(|| cache.learn(level, &encode_level(level)))
    }
}
