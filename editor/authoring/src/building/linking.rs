//! Having one object act on another: by a wire, by a flag that the other needs, or as the next point of a patrol.

use content::{Form, Placement, Problem, PropertyBinding, Targets, Value, WorkedBy};

use crate::document::Target;
use crate::workbench::Workbench;

/// New values for properties. `None` is the default.
type Changes = Vec<(Target, String, Option<Value>)>;

fn first_followed<'a, T: 'a>(
    mut fields: impl Iterator<Item = &'a PropertyBinding<T>>,
) -> Option<&'a str> {
    fields.find_map(PropertyBinding::followed)
}

fn text(placed: &Placement, property: &str) -> String {
    placed
        .props
        .get(property)
        .and_then(Value::text)
        .unwrap_or_default()
}

impl Workbench {
    fn placed(&self, target: Target) -> Option<&Placement> {
        self.scene().things_of(target).next()?.placement.as_ref()
    }

    /// Whether a link can begin at it.
    pub fn can_link_from(&self, from: Target) -> bool {
        self.placed(from).is_some_and(|Placement { kind, .. }| {
            (first_followed(kind.wire_fields()).or(first_followed(kind.flag_fields())))
                .or(first_followed(kind.patrol_field().into_iter()))
                .is_some()
        })
    }

    /// Whether a link can begin or end at it.
    pub fn can_link(&self, target: Target) -> bool {
        self.can_link_from(target)
            || (self.placed(target).iter())
                .any(|placed| placed.kind.switch.is_some() || placed.kind.patrol_point.is_some())
    }

    /// Links two objects in the way that suits them, or unlinks them if they are wired already. Gives what it did, as a step's name.
    pub fn link(&mut self, from: Target, to: Target) -> Result<String, Problem> {
        let changes = self
            .placed(from)
            .zip(self.placed(to))
            .and_then(|(source, other)| {
                (self
                    .patrol((from, source), (to, other))
                    .map(|changes| ("Send", changes)))
                .or_else(|| self.wire((from, source), (to, other)))
                .or_else(|| {
                    self.flag((from, source), (to, other))
                        .map(|changes| ("Wire", changes))
                })
            });
        let (verb, changes) = changes.ok_or_else(|| {
            Problem::warning("that can't be wired to")
                .help("click something that opens, moves, relays or is locked, or a patrol point")
        })?;
        let name = format!(
            "{verb} {} to {}",
            self.document().name(from),
            self.id_from(from, to)
        );
        self.apply(&name, &changes).map(|()| name)
    }

    /// Takes away all the wires that begin at it, and its patrol.
    pub fn unlink_all(&mut self, from: Target) -> Result<(), Problem> {
        let fields = self
            .placed(from)
            .into_iter()
            .flat_map(|Placement { kind, .. }| {
                kind.wire_fields()
                    .map(PropertyBinding::followed)
                    .chain(kind.patrol_field().map(PropertyBinding::followed))
            });
        let changes: Changes = fields
            .flatten()
            .map(|name| (from, name.into(), None))
            .collect();
        self.apply(&format!("Unwire {}", self.document().name(from)), &changes)
    }

    fn apply(&mut self, name: &str, changes: &Changes) -> Result<(), Problem> {
        self.edit(name, |draft| {
            changes.iter().try_for_each(|(target, property, value)| {
                draft.set_prop(*target, property, value.as_ref())
            })
        })
    }

    /// What `from` calls `to`. Within one copy of a prefab, a part is named by its own id.
    pub fn id_from(&self, from: Target, to: Target) -> String {
        let sibling = self.document().entry(to).filter(|_| to.key == from.key);
        sibling.map_or_else(|| self.document().name(to), |part| part.id.clone())
    }

    fn patrol(
        &self,
        (from, source): (Target, &Placement),
        (to, point): (Target, &Placement),
    ) -> Option<Changes> {
        let property = source
            .kind
            .patrol_field()
            .filter(|_| point.kind.patrol_point.is_some())?
            .followed()?;
        Some(vec![(
            from,
            property.into(),
            Some(Value::Object(self.id_from(from, to))),
        )])
    }

    fn wire(
        &self,
        (from, source): (Target, &Placement),
        (to, other): (Target, &Placement),
    ) -> Option<(&'static str, Changes)> {
        let property =
            first_followed(source.kind.wire_fields()).filter(|_| other.kind.takes_wires())?;
        // As they are written, and not as a copy of a prefab has them.
        let written = self.placement_of(self.document().entry(from)?)?;
        let (id, mut ids) = (
            self.id_from(from, to),
            written.props.get(property)?.object_ids().to_vec(),
        );
        let was_wired = ids.contains(&id);
        ids.retain(|known| *known != id && source.kind.props[property].form == Form::Objects);
        ids.extend((!was_wired).then_some(id));
        let mut changes = vec![(
            from,
            property.into(),
            (!ids.is_empty()).then(|| Targets(ids).into()),
        )];
        changes.extend(self.await_all(source, (to, other), was_wired));
        Some((
            if was_wired {
                "Cut the wire from"
            } else {
                "Wire"
            },
            changes,
        ))
    }

    /// Something that waits for the death of each foe that is wired to it goes on doing so as one more is wired, or one fewer.
    fn await_all(
        &self,
        foe: &Placement,
        (to, other): (Target, &Placement),
        is_removed: bool,
    ) -> Option<(Target, String, Option<Value>)> {
        let is_a_foe =
            |placed: &Placement| placed.kind.death.is_some() || placed.kind.spawner.is_some();
        let WorkedBy::Wires(needed) = &other.kind.switch.as_ref()?.by else {
            return None;
        };
        let sources: Vec<_> = self
            .scene()
            .wired_to(&self.document().name(to))
            .filter_map(|thing| thing.placement.as_ref())
            .collect();
        let awaits_all = is_a_foe(foe)
            && sources.iter().all(|placed| is_a_foe(placed))
            && needed.of(&other.props).0 == sources.len() as f32;
        let (property, now) = (
            needed.followed()?,
            Value::Number(sources.len() as f32 + if is_removed { -1.0 } else { 1.0 }),
        );
        (awaits_all && other.kind.props[property].allows(&now))
            .then(|| (to, property.into(), Some(now)))
    }

    fn flag(
        &self,
        (from, source): (Target, &Placement),
        (to, lock): (Target, &Placement),
    ) -> Option<Changes> {
        let (sets, when) = (
            first_followed(source.kind.flag_fields())?,
            lock.kind.switch.as_ref()?.when.followed()?,
        );
        let given = text(source, sets);
        let own = given
            .split([' ', ','])
            .find(|flag| !flag.is_empty() && !flag.starts_with('!'));
        let mut changes = Vec::new();
        let flag = match own.filter(|_| source.kind.defaults.get(sets) != source.props.get(sets)) {
            Some(flag) => flag.to_owned(),
            None => {
                let flag = self.new_flag(source);
                changes.push((
                    from,
                    sets.into(),
                    Some(Value::Text(format!("{flag} {given}").trim_end().into())),
                ));
                flag
            }
        };
        let needed = text(lock, when);
        if needed.split([' ', ',']).all(|known| known != flag) {
            changes.push((
                to,
                when.into(),
                Some(Value::Text(format!("{needed} {flag}").trim_start().into())),
            ));
        }
        Some(changes)
    }

    /// Flags go along from room to room, so it differs from those of other rooms' keys.
    fn new_flag(&self, source: &Placement) -> String {
        let particulars = format!(
            "{} {} {}",
            self.document().room().name,
            source.name,
            source.at
        );
        format!(
            "{}-{}",
            content::brief(source.kind.id.name(), 32).trim_end_matches('.'),
            &blake3::hash(particulars.as_bytes()).to_hex()[..4]
        )
    }
}
