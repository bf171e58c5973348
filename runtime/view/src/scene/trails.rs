//! The streak behind a swung edge. It is found by posing the figure at earlier moments of its
//! move, so it is as smooth at 4 pictures a second as at 240.

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::light::NotShadowCaster;
use bevy::math::FloatOrd;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;
use content::{Activity, Fraction, Plays, Trail};

use super::camera::Eye;
use super::figures::Figure;
use crate::assets::AssetCache;
use crate::convert;
use crate::showing::{Showing, Step};

const SEGMENTS: usize = 24;
/// Of the figures that are making a move, the nearest have streaks.
const MOST: usize = 64;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, begin)
        .add_systems(Update, draw.in_set(Step::Decorate));
}

/// One mesh for every streak. It is drawn even while it is empty, so that its shader is ready
/// before the first swing.
#[derive(Component)]
struct Streaks {
    are_none: bool,
}

type Streak = Vec<(Vec3, LinearRgba)>;

fn begin(mut commands: Commands, mut asset_cache: AssetCache) {
    let material = asset_cache.materials.add(StandardMaterial {
        unlit: true,
        alpha_mode: AlphaMode::Add,
        cull_mode: None,
        fog_enabled: false,
        // Over water and smoke, wherever those are.
        depth_bias: 1e5,
        ..default()
    });
    commands.spawn((
        Streaks { are_none: true },
        Mesh3d(asset_cache.meshes.add(ribbons(Vec::new()))),
        MeshMaterial3d(material),
        NotShadowCaster,
        NoFrustumCulling,
    ));
}

fn draw(
    showing: Res<Showing>,
    mut meshes: ResMut<Assets<Mesh>>,
    eye: Single<&Transform, With<Eye>>,
    figures: Query<(&Figure, &Transform)>,
    drawn: Single<(&mut Streaks, &Mesh3d)>,
) {
    let seconds = showing.seconds();
    let mut active_move: Vec<_> = (figures.iter())
        .filter(|(figure, _)| figure.pose.activity(seconds).active_move.is_some())
        .collect();
    active_move
        .sort_by_key(|(_, place)| FloatOrd(place.translation.distance_squared(eye.translation)));
    let streaks = active_move
        .into_iter()
        .take(MOST)
        .filter_map(|(figure, place)| {
            let corners = sweep(figure, seconds)?.into_iter();
            Some(corners.map(|(at, color)| (*place * at, color)).collect())
        });
    let (streaks, (mut drawn, mesh)): (Vec<_>, _) = (streaks.collect(), drawn.into_inner());
    let were_none = std::mem::replace(&mut drawn.are_none, streaks.is_empty());
    if !(were_none && drawn.are_none)
        && let Some(mut mesh) = meshes.get_mut(&mesh.0)
    {
        *mesh = ribbons(streaks);
    }
}

/// The edge's two ends at each of its recent moments, with their colours.
fn sweep(figure: &Figure, seconds: f64) -> Option<Streak> {
    let (look, now) = (&figure.kind.look, figure.pose.activity(seconds));
    let (name, progress) = now.active_move?;
    let of_clip = look.clips.values().find_map(|clip| match &clip.plays {
        Plays::During(during) if during == name => clip.trail.as_ref(),
        _ => None,
    });
    let named = |trail: &Trail| {
        Some((
            look.all_parts()
                .iter()
                .position(|part| part.name == trail.part)?,
            trail.clone(),
        ))
    };
    let (part, trail) = of_clip.map_or_else(|| of_blade(figure, &now), named)?;

    let oldest = (progress - trail.lingers.0).max(trail.between.0.0);
    let newest = progress.min(trail.between.1.0);
    let color = convert::color(trail.color).to_linear();
    let ends = |segment: usize| {
        let along = segment as f32 / SEGMENTS as f32;
        let then = oldest.lerp(newest, along);
        let active_move = Some((name, then));
        let posed = look
            .pose(&Activity { active_move, ..now }, &figure.pose.props)
            .swap_remove(part);
        let [hilt, tip] =
            [trail.edge.0, trail.edge.1].map(|end| convert::vector(posed.place(end.0)));
        let opacity = along * (1.0 - (progress - then) / trail.lingers.0);
        [
            (hilt, color.with_alpha(0.0)),
            (tip, color.with_alpha(opacity)),
        ]
    };
    (oldest < newest).then(|| (0..=SEGMENTS).flat_map(ends).collect())
}

/// That of the first edge that shows and has a colour, in the latest window to have opened; and its part's place.
fn of_blade(figure: &Figure, now: &Activity) -> Option<(usize, Trail)> {
    /// Seconds.
    const LINGERS: f32 = 0.14;
    let ((name, progress), kind, props) = (now.active_move?, &figure.kind, &figure.pose.props);
    let action = kind.body.as_ref()?.moves.get(name)?;
    let window = action
        .windows()
        .iter()
        .rfind(|window| window.opens <= progress)?;
    let mut parts = kind
        .look
        .all_parts()
        .into_iter()
        .zip(kind.look.pose(now, props))
        .enumerate();
    parts.find_map(|(place, (part, posed))| {
        let edge = part.edge.as_ref().filter(|_| posed.is_shown)?;
        Some((
            place,
            Trail {
                part: String::new(),
                edge: (edge.from, edge.to),
                between: (Fraction(window.opens), Fraction(window.closes)),
                lingers: Fraction(LINGERS / action.seconds.of(props).0),
                color: edge.trail?,
            },
        ))
    })
}

fn ribbons(mut streaks: Vec<Streak>) -> Mesh {
    if streaks.is_empty() {
        streaks.push(vec![(Vec3::ZERO, LinearRgba::NONE); 3]);
    }
    let corners = streaks.iter().flat_map(|strip| strip.windows(3)).flatten();
    let (positions, colors): (Vec<_>, Vec<_>) =
        corners.map(|(at, color)| (*at, color.to_vec4())).unzip();
    Mesh::new(
        PrimitiveTopology::TriangleList,
        RenderAssetUsages::default(),
    )
    .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, vec![Vec3::Y; positions.len()])
    .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
    .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors)
}
