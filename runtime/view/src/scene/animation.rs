//! Figures' pieces, posed by their kinds' clips.

use bevy::prelude::*;

use super::figures::{Figure, Glowing, Piece, Shining};
use crate::showing::{Showing, Step};
use crate::wardrobe::Wardrobe;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        pose.run_if(resource_changed::<Showing>).in_set(Step::Dress),
    );
}

fn pose(
    showing: Res<Showing>,
    mut wardrobe: Wardrobe,
    figures: Query<(&Figure, &Children)>,
    mut pieces: Query<(
        &Piece,
        &mut Transform,
        Option<(&Glowing, &mut MeshMaterial3d<StandardMaterial>)>,
        Option<(&Shining, &mut PointLight)>,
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
                let lit = wardrobe.material(&showing.catalogue, finish, posed.glow);
                material.set_if_neq(MeshMaterial3d(lit));
            }
            if let Some((Shining(lumens), mut light)) = shining {
                light.intensity = lumens * posed.glow;
            }
        }
    }
}
