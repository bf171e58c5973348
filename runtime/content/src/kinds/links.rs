//! How a kind's objects act on others: by wires, by flags and by patrols.

use super::kind::Kind;
use super::mechanism::WorkedBy;
use crate::values::binding::PropertyBinding;
use crate::values::flags::Flags;
use crate::values::property::Props;
use crate::values::targets::Targets;

impl Kind {
    /// The fields that name what it is wired to: those of its death, its spawner and its switch.
    pub fn wire_fields(&self) -> impl Iterator<Item = &PropertyBinding<Targets>> {
        (self.death.iter().map(|death| &death.target))
            .chain(self.spawner.iter().map(|spawner| &spawner.target))
            .chain(self.switch.iter().map(|switch| &switch.target))
    }

    /// Likewise, the fields that list the flags which it sets.
    pub fn flag_fields(&self) -> impl Iterator<Item = &PropertyBinding<Flags>> {
        (self.death.iter().map(|death| &death.sets))
            .chain(self.spawner.iter().map(|spawner| &spawner.sets))
            .chain(self.switch.iter().map(|switch| &switch.sets))
    }

    /// The field that names the patrol point which it goes to, or which comes after it.
    pub fn patrol_field(&self) -> Option<&PropertyBinding<String>> {
        (self.behaviour.as_ref().map(|behaviour| &behaviour.patrol))
            .or(self.patrol_point.as_ref().map(|point| &point.next))
    }

    /// The ids of all that an object with these properties is wired to.
    pub fn wires(&self, props: &Props) -> Vec<String> {
        self.wire_fields()
            .flat_map(|field| field.of(props).0)
            .collect()
    }

    pub fn takes_wires(&self) -> bool {
        let by = self.switch.as_ref().map(|switch| &switch.by);
        matches!(by, Some(WorkedBy::Wires(_) | WorkedBy::Count(_)))
    }
}
