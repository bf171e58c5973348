//! The grid on the ground. It is drawn with the room, so that walls hide it.

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::light::NotShadowCaster;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;
use view::stage::Step;

use editor::Editor;

/// To each side of the focus.
const LINES: i32 = 36;
/// Each line is in pieces this many cells long, so that it can fade towards its ends.
const PIECE: i32 = 6;
/// Above the ground, for each metre of the camera's distance, so that the ground never cuts it.
const HEIGHT: f32 = 0.003;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn)
        .add_systems(Update, draw.in_set(Step::Decorate));
}

/// All that the grid's lines depend on.
#[derive(Component, Clone, Copy, Default, PartialEq)]
struct Grid {
    /// Metres along a cell's side.
    cell: f32,
    /// In cells.
    centre: IVec2,
    is_on_a_light_ground: bool,
}

fn spawn(mut commands: Commands, mut materials: ResMut<Assets<StandardMaterial>>) {
    let material = materials.add(StandardMaterial {
        unlit: true,
        fog_enabled: false,
        alpha_mode: AlphaMode::Blend,
        ..default()
    });
    commands.spawn((
        Grid::default(),
        Mesh3d::default(),
        MeshMaterial3d(material),
        Visibility::Hidden,
        NotShadowCaster,
        NoFrustumCulling,
    ));
}

fn draw(
    editor: NonSend<Editor>,
    mut meshes: ResMut<Assets<Mesh>>,
    grid: Single<(&mut Grid, &mut Mesh3d, &mut Transform, &mut Visibility)>,
) {
    let (mut grid, mut mesh, mut transform, mut visibility) = grid.into_inner();
    if !editor.preferences.shows_grid || editor.wants_picture() || editor.play_mode.is_some() {
        visibility.set_if_neq(Visibility::Hidden);
        return;
    }
    visibility.set_if_neq(Visibility::Visible);
    let camera = editor.viewport.camera;
    // From afar, every second line is left out, and then every second of those.
    let fine = editor.preferences.grid_metres;
    let cell = fine
        * (camera.distance / 36.0 / fine)
            .log2()
            .ceil()
            .max(0.0)
            .exp2();
    let wanted = Grid {
        cell,
        centre: (Vec2::new(camera.focus.x, camera.focus.z) / cell)
            .round()
            .as_ivec2(),
        is_on_a_light_ground: editor.preferences.work_light,
    };
    transform.set_if_neq(Transform::from_xyz(0.0, HEIGHT * camera.distance, 0.0));
    if grid.set_if_neq(wanted) {
        mesh.0 = meshes.add(wanted.lines());
    }
}

impl Grid {
    fn lines(self) -> Mesh {
        let (ink, weight) = match self.is_on_a_light_ground {
            true => (Color::BLACK, 7.0),
            false => (Color::WHITE, 1.0),
        };
        let (mut positions, mut colors) = (Vec::new(), Vec::new());
        for (across, along, axis_color) in [
            (IVec2::X, IVec2::Y, Color::srgb(0.35, 0.6, 1.0)),
            (IVec2::Y, IVec2::X, Color::srgb(1.0, 0.35, 0.4)),
        ] {
            for line in -LINES..=LINES {
                let (color, strength) = match self.centre.dot(across) + line {
                    0 => (axis_color, 0.5),
                    number if number % 4 == 0 => (ink, 0.075 * weight),
                    _ => (ink, 0.025 * weight),
                };
                let pieces = (-LINES..LINES).step_by(PIECE as usize);
                for step in pieces.flat_map(|start| [start, start + PIECE]) {
                    let off = across * line + along * step;
                    let at = (self.centre + off).as_vec2() * self.cell;
                    let fade = 1.0 - off.as_vec2().length() / LINES as f32;
                    let color = color.with_alpha(strength * (fade * 2.0).clamp(0.0, 1.0));
                    positions.push([at.x, 0.0, at.y]);
                    colors.push(color.to_linear().to_f32_array());
                }
            }
        }
        Mesh::new(PrimitiveTopology::LineList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, vec![Vec3::Y; positions.len()])
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors)
    }
}
