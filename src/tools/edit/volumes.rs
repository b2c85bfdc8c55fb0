//! Changing and deleting a volume, and the events that wait for it.

use super::{Change, Target, own, tidy, unfit};
use crate::scenario::Document;
use crate::scenario::error::Checked;

/// Gives the name back if no trigger has it any more.
fn if_unused(document: &Document, name: Option<String>) -> Option<String> {
    name.filter(|name| document.named_triggers().iter().all(|(_, known)| known != name))
}

pub fn change(document: &mut Document, target: Target, change: Change) -> Checked {
    let volume = &mut own(document, target)?.volumes[target.index];
    match change {
        Change::Name(name) => {
            let old = std::mem::replace(
                &mut volume.name,
                Some(name.clone()).filter(|name| !name.is_empty()),
            );
            let old = if_unused(document, old);
            let conditions =
                document.events.iter_mut().filter_map(|event| event.when.as_deref_mut());
            let mentions = conditions.flat_map(|when| [&mut when.enter, &mut when.leave]);
            for mention in mentions.filter(|mention| old.is_some() && **mention == old) {
                *mention = Some(name.clone());
            }
        }
        Change::Position(position) => volume.center = tidy(position),
        Change::Size { size, anchor } => {
            volume.center = tidy(volume.center + anchor * (volume.size - size) / 2.0);
            volume.size = tidy(size);
        }
        _ => return unfit("a volume"),
    }
    Ok(())
}

/// The events that wait for it go with it.
pub fn delete(document: &mut Document, target: Target) -> Checked {
    let name = own(document, target)?.volumes.remove(target.index).name;
    if let Some(gone) = if_unused(document, name) {
        document.events.retain(|event| {
            event.when.as_ref().and_then(|when| when.trigger()).is_none_or(|(name, _)| name != gone)
        });
    }
    Ok(())
}
