//! The pilgrim's stats that the engine knows nothing of. Skills raise them from 0.

use std::collections::BTreeMap;

use mod_api::events::{Clash, Meeting};
use mod_api::{Hit, Object, Timer, hud, sounds, text};
use serde::{Deserialize, Serialize};

use crate::pilgrim::Pilgrim;
use crate::rules::{rule, stat};

const ROTFIRE: &str = "rotfire";
const BURN: &str = "smoulder";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Perks {
    /// Who is still to be burnt, by whom, and when.
    burns: Vec<(Object, Object, Timer)>,
}

/// `fury` and `defiance`.
pub fn alter(hit: &Hit, pilgrims: &mut BTreeMap<Object, Pilgrim>) -> f32 {
    if pilgrims.contains_key(&hit.attacker)
        && hit.attacker.vitals().health.fraction() < rule("fury_below")
    {
        return hit.damage * (1.0 + stat(hit.attacker, "fury"));
    }
    let health = hit.target.vitals().health.now;
    match pilgrims.get_mut(&hit.target) {
        Some(pilgrim)
            if hit.damage >= health
                && stat(hit.target, "defiance") > 0.0
                && !pilgrim.has_defied_death =>
        {
            pilgrim.has_defied_death = true;
            hud::toast_for(hit.target, text!("NOT YET"));
            (health - stat(hit.target, "defiance")).max(0.0)
        }
        _ => hit.damage,
    }
}

/// `gleaning` and `kindling`. Gives the ash that a foe's death is worth to `body`.
pub fn spoils(body: Object, foe: Object) -> u32 {
    let casts = stat(body, "casts_left") + stat(body, "kindling");
    body.set_number("casts_left", casts.min(stat(body, "casts")));
    (stat(foe, "ash") * (1.0 + stat(body, "gleaning"))).round() as u32
}

impl Perks {
    /// `leech`, `smoulder`, `thorns` and `second_wind`.
    pub fn tick(&mut self, hits: &[Hit], clashes: &[Clash], pilgrims: &BTreeMap<Object, Pilgrim>) {
        for hit in hits {
            let is_spell = hit.damage_type.as_deref() == Some(ROTFIRE) && hit.cause != BURN;
            if is_spell && hit.target.exists() {
                sounds::play_at("burst", hit.target.position(), 1.0);
            }
            if pilgrims.contains_key(&hit.attacker) {
                hit.attacker.heal(hit.damage * stat(hit.attacker, "leech"));
                if is_spell && stat(hit.attacker, BURN) > 0.0 {
                    self.burns.push((
                        hit.target,
                        hit.attacker,
                        Timer::after(rule("smoulder_seconds")),
                    ));
                }
            }
        }
        self.burns.retain_mut(|(victim, caster, timer)| {
            let is_due = timer.rings();
            if is_due {
                caster.strike(*victim, stat(*caster, BURN), BURN, Some(ROTFIRE));
            }
            !is_due
        });
        for &Clash {
            attacker,
            defender,
            how,
        } in clashes
            .iter()
            .filter(|clash| pilgrims.contains_key(&clash.defender))
        {
            match how {
                Meeting::Blocked
                    if stat(defender, "thorns") > 0.0
                        && defender.distance_to(attacker) < rule("thorns_reach") =>
                {
                    defender.strike(attacker, stat(defender, "thorns"), "thorns", None);
                }
                Meeting::Parried => defender.add_effort(stat(defender, "second_wind")),
                _ => {}
            }
        }
    }
}
