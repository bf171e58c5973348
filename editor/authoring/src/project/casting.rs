//! Making a prop, a foe or a player of a model.

use std::sync::Arc;

use content::{Catalogue, Kind, KindId, Problem, quoted};

use super::creating::plain_name;
use super::items::{Item, Sort};
use super::loading::Loaded;
use super::plan::FilePlan;
use crate::forms::{FormEdit, FormView, ValuePath};
use crate::text::notation::{candidates, number, tidy, triple};

pub enum Part {
    Prop,
    /// It fights as this kind does.
    Foe(KindId),
    Player,
}

pub struct Casting<'a> {
    /// The kind that the model is with no file.
    pub model: &'a Kind,
    pub part: Part,
    pub title: &'a str,
    /// Metres.
    pub height: f32,
}

/// The kind that a new room's start plays.
pub fn usual_player(catalogue: &Catalogue) -> Option<&Arc<Kind>> {
    let start = catalogue.start_kind()?;
    catalogue.kind(&start.start.as_ref()?.of(&start.defaults))
}

/// The kinds that hunt with no code, with the plainest first: a weak one that fights hand to hand.
pub fn foes_to_copy(catalogue: &Catalogue) -> Vec<&Arc<Kind>> {
    let mut all = Vec::from_iter(catalogue.kinds().filter(|kind| kind.behaviour.is_some()));
    all.sort_by_cached_key(|kind| {
        let mut moves = kind.body.iter().flat_map(|body| body.moves.values());
        let health = kind
            .body
            .as_ref()
            .map(|body| body.health.of(&kind.defaults).0 as u32);
        (
            kind.lineage.len(),
            catalogue.load_position(&kind.id.owner()),
            moves.any(|action| !action.shots.is_empty() || action.blade.is_some()),
            health,
        )
    });
    all
}

impl FilePlan {
    /// Gives the new kind. A player takes the place of the usual one wherever the mod runs.
    pub fn cast(&mut self, casting: &Casting, loaded: &Loaded) -> Result<Item, Problem> {
        let (
            Casting {
                model,
                title,
                height,
                ..
            },
            (package, mods),
        ) = (casting, loaded.whole()?);
        let (scale, catalogue) = (height / model.size.0.y, &mods.catalogue);
        let (like, word) = match &casting.part {
            Part::Prop => (model.id.clone(), "prop"),
            Part::Foe(like) => (like.clone(), "foe"),
            Part::Player => (
                usual_player(catalogue)
                    .ok_or_else(|| Problem::error("no available mod has a player"))?
                    .id
                    .clone(),
                "player",
            ),
        };
        let mut name = plain_name(title).unwrap_or_else(|_| word.into());
        if name == model.id.name() {
            name = format!("{name}-{word}");
        }
        let is_free = |name: &String| {
            package.kind_ids().all(|id| id.name() != name)
                && !self.has(&format!("kinds/{name}.ron"))
        };
        let name = candidates(&name).find(is_free).unwrap_or_default();

        let mut fields = vec![format!(
            "doc: {},",
            quoted(&format!("A {word} made of the model {}.", model.id.name()))
        )];
        match casting.part {
            Part::Prop => {
                fields.push(format!(
                    "size: {},",
                    triple((model.size.0 * scale).map(|metres| tidy(metres).max(0.001)))
                ));
            }
            _ => {
                // Its width would count outstretched arms.
                let (radius, step) = (
                    number(tidy(height * 0.21)),
                    number(tidy((height * 0.17).min(content::Body::USUAL_STEP))),
                );
                let (step, remains) = (
                    if *height < 1.0 {
                        format!(", step: {step}")
                    } else {
                        String::new()
                    },
                    if word == "foe" { ", remains: true" } else { "" },
                );
                fields.extend([
                    "remove: [\"look\"],".into(),
                    format!(
                        "body: (radius: {radius}, height: {}{step}{remains}),",
                        number(tidy(*height))
                    ),
                ]);
                let (model, scale) = (
                    quoted(model.id.name()),
                    triple(glam::Vec3::splat(
                        format!("{scale:.2e}").parse().unwrap_or(scale),
                    )),
                );
                fields.push(format!("look: (\n        parts: [\n            (shape: Model({model}), scale: {scale}),\n        ],\n    ),"));
            }
        }
        let item = self.add_kind_like(&name, title.trim(), &like, &fields, loaded)?;
        if let (Part::Player, Some(start)) = (&casting.part, catalogue.start_kind())
            && let Some(property) = start.start.as_ref().and_then(|field| field.followed())
        {
            let patch = self.patch(&start.id, loaded)?;
            let place = self.entry_of(&patch)?.0.field("props").key(property);
            self.edit(
                &patch.path,
                &place,
                FormEdit::Set(quoted(&package.manifest.id.qualify(&name))),
            )?;
        }
        Ok(item)
    }

    /// Has a kind, which is shown as `view`, say a new dialogue once, as a player comes near. Gives that dialogue.
    pub fn give_a_line(
        &mut self,
        (kind, view): (&Item, &FormView),
        speaker: &str,
        loaded: &Loaded,
    ) -> Result<Item, Problem> {
        let own = kind.name.rsplit(':').next().unwrap_or_default();
        let name = candidates(own)
            .find(|name| !self.has(&format!("dialogue/{name}.ron")))
            .unwrap_or_default();
        let dialogue = self.create(Sort::Dialogue, &name, loaded)?;
        self.edit(
            &dialogue.path,
            &ValuePath::of("speaker"),
            FormEdit::Set(quoted(speaker)),
        )?;
        // Its speaker may be a foe, and a player who reads can't fight.
        self.edit(
            &dialogue.path,
            &ValuePath::of("shelters"),
            FormEdit::Set("true".into()),
        )?;
        let says = quoted(&loaded.whole()?.0.manifest.id.qualify(&name));
        let edits = [
            (
                ValuePath::of("props").key("has_spoken"),
                "(type: Flag, default: false)".into(),
            ),
            (
                ValuePath::of("switch"),
                format!("(state: \"has_spoken\", by: Wires(1), near: 6, says: {says})"),
            ),
        ];
        self.rewrite(&kind.path, |_| {
            view.edited(&edits.map(|(path, value)| (path, FormEdit::Set(value))))
        })?;
        Ok(dialogue)
    }
}
