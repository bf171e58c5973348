//! Figures' pieces, posed by their kinds' clips.

use bevy::prelude::*;

use super::figures::Figure;
use super::pieces::{Glowing, Piece, Shining};
use crate::assets::AssetCache;
use crate::showing::{Showing, Step};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        pose.run_if(resource_changed::<Showing>)
            .in_set(Step::Decorate),
    );
}

pub(super) fn pose(
    showing: Res<Showing>,
    mut asset_cache: AssetCache,
    figures: Query<(&Figure, &Children)>,
    mut pieces: Query<(
        &Piece,
        &mut Transform,
        Option<(&Glowing, &mut MeshMaterial3d<StandardMaterial>)>,
        Option<(&Shining, AnyOf<(&mut PointLight, &mut SpotLight)>)>,
    )>,
) {
    for (figure, children) in figures
        .iter()
        .filter(|(f, _)| !f.kind.look.clips.is_empty())
    {
        let activity = figure.pose.activity(showing.seconds());
        let parts = figure.kind.look.pose(&activity, &figure.pose.props);
        let mut pieces = pieces.iter_many_mut(children);
        while let Some((piece, mut transform, glowing, shining)) = pieces.fetch_next() {
            let posed = &parts[piece.part];
            transform.set_if_neq(piece.transform(posed));
            if let Some((Glowing(finish), mut material)) = glowing {
                let lit = asset_cache.material(&showing.catalogue, finish, posed.glow);
                material.set_if_neq(MeshMaterial3d(lit));
            }
            match shining {
                Some((Shining(lumens), (Some(mut light), _))) => {
                    light.intensity = lumens * posed.glow
                }
                Some((Shining(lumens), (_, Some(mut light)))) => {
                    light.intensity = lumens * posed.glow
                }
                _ => {}
            }
        }
    }
}
