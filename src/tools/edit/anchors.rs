//! Keeps annotations attached through an edit.

use super::item::{self, List, Target};
use crate::scenario::Document;
use crate::scenario::annotations::Anchor;
use crate::scenario::error::Checked;

/// An anchor follows a new name, and stays where it was if its shape or character can't be found again.
fn mend(anchor: &mut Anchor, before: &Document, after: &Document) -> Checked {
    let target = if let Some(name) = &mut anchor.shape {
        let (old, new) = (before.level.expanded()?, after.level.expanded()?);
        let index = old.find_shape(name)?;
        if old.shapes.len() == new.shapes.len() {
            let names = [Some(name.clone()), new.shapes[index].name.clone()];
            *name = names
                .into_iter()
                .flatten()
                .find(|name| new.find_shape(name) == Ok(index))
                .unwrap_or(index.to_string());
            return Ok(());
        }
        let is_same = |now: usize| {
            crate::scenario::to_text(&new.shapes[now])
                == crate::scenario::to_text(&old.shapes[index])
        };
        let shifted = (index + new.shapes.len()).checked_sub(old.shapes.len());
        if new.find_shape(name).is_ok_and(is_same) {
            return Ok(());
        } else if let Some(now) = shifted.filter(|&now| is_same(now)) {
            *name = now.to_string();
            return Ok(());
        }
        Target { list: List::Shapes, index }
    } else if let Some(name) =
        anchor.character.as_mut().filter(|name| after.find_character(Some(name)).is_err())
    {
        let index = before.find_character(Some(name))?;
        if before.characters.len() == after.characters.len() {
            name.clone_from(&after.characters[index].name);
            return Ok(());
        }
        Target { list: List::Characters, index }
    } else {
        return Ok(());
    };
    let item = item::find(before, target)?;
    let position =
        item.position + item.rotation * (anchor.part.unwrap_or_default() * item.size / 2.0);
    *anchor = Anchor { position: Some(super::tidy(position)), ..Anchor::default() };
    Ok(())
}

pub fn follow(before: &Document, after: &mut Document) -> Checked {
    let mut annotations = std::mem::take(&mut after.annotations);
    for each in &mut annotations {
        mend(&mut each.at, before, after)?;
        each.to.as_mut().map_or(Ok(()), |to| mend(to, before, after))?;
    }
    after.annotations = annotations;
    Ok(())
}
